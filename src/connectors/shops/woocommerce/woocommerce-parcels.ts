import { z } from 'zod';
import { wireId } from '../../wire.js';
import type { Shipment } from '../shop.js';
import { entriesOf, metaOf, type WooOrder } from './woocommerce-records.js';

type Parcel = Pick<Shipment, 'carrier' | 'trackingNumber' | 'shippedAt'>;

/** Unix time, as text or as a number, in units of this many milliseconds. */
const unixTime = (unit: number) =>
  z.coerce
    .number()
    .positive()
    .max(1e13 / unit)
    .transform((time) => new Date(time * unit).toISOString())
    .optional()
    .catch(undefined);
const name = z.string().optional().catch(undefined);

/** As the Shipment Tracking extension, and the plugins that follow it, store a parcel. */
const trackingItem = z
  .object({
    tracking_number: wireId,
    tracking_provider: name,
    custom_tracking_provider: name,
    date_shipped: unixTime(1000),
  })
  .transform((item): Parcel => ({
    carrier: item.custom_tracking_provider || item.tracking_provider || undefined,
    trackingNumber: item.tracking_number,
    shippedAt: item.date_shipped,
  }));

/** A label that was bought through WooCommerce Shipping, and stands. */
const label = z
  .looseObject({ tracking: wireId.catch(''), carrier_id: name, created: unixTime(1) })
  .refine(({ error, refund, is_return }) => !error && !refund && !is_return)
  .transform(({ tracking, carrier_id, created }): Parcel => ({
    carrier: carrier_id,
    trackingNumber: tracking,
    shippedAt: created,
  }));

/** The parcels that plugins have noted on the order. Several may note the same one. */
export function parcelsOf(order: WooOrder): Shipment[] {
  const listed = (key: string) => entriesOf(metaOf(order, key)).map(([, value]) => value);
  // ShipStation, where Shipment Tracking is not installed.
  const single = Object.fromEntries(
    ['tracking_number', 'tracking_provider', 'date_shipped'].map((field) => [field, metaOf(order, `_${field}`)]),
  );
  const toldToPaypal = entriesOf(metaOf(order, '_ppcp_paypal_tracking_info_meta_name')).map(([number]) => ({
    tracking_number: number,
  }));
  const parse = (schema: z.ZodType<Parcel>, items: unknown[]) =>
    items.flatMap((item) => schema.safeParse(item).data ?? []);

  const parcels = new Map<string, Shipment>();
  for (const { shippedAt = order.date_completed_gmt, ...parcel } of [
    ...parse(trackingItem, [...listed('_wc_shipment_tracking_items'), single]),
    ...parse(label, [...listed('wcshipping_labels'), ...listed('wc_connect_labels')]),
    ...parse(trackingItem, toldToPaypal),
  ]) {
    if (parcels.has(parcel.trackingNumber)) continue;
    parcels.set(parcel.trackingNumber, { ...parcel, shippedAt, status: 'unknown', events: [] });
  }
  return [...parcels.values()];
}
