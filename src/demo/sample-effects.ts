import { share } from '../connectors/shops/amounts.js';
import type { Variant } from '../connectors/shops/product.js';
import type { Line, Order, ShopAction } from '../connectors/shops/shop.js';
import { SITE } from './sample-catalogue.js';
import type { SampleCatalogue } from './sample-catalogue.js';

const PAID_AT_ONCE = new Set(['cancel_order', 'refund', 'remove_lines', 'change_variant']);
const OTHERS = ['start_return', 'expedite', 'change_address', 'exchange', 'replace', 'store_credit'];
export const SAMPLE_ACTIONS = [...PAID_AT_ONCE, ...OTHERS];

/** What an action does to its order in the sample shop. Returns, replacements and credit show only as actions. */
export function carryOut(order: Order, action: ShopAction, products: SampleCatalogue, updatesLines: boolean): void {
  const { type, amount = 0, address, lines = [] } = action;
  if (PAID_AT_ONCE.has(type)) order.refunded += amount;
  if (type === 'cancel_order') order.status = 'cancelled';
  if (type === 'change_address') order.shippingAddress = address;
  for (const { id, quantity, variantId = '' } of updatesLines ? lines : []) {
    const [line, variant] = [order.lines.find((other) => other.id === id), products.variant(variantId)];
    if (line && (type === 'refund' || type === 'remove_lines')) line.refundedQuantity += quantity;
    if (line && variant && type === 'change_variant') changeVariant(order, line, quantity, variant);
  }
}

/** Units that stay as they were move to a line of their own. */
function changeVariant(order: Order, line: Line, quantity: number, { id, options }: Variant): void {
  const staying = line.quantity - line.refundedQuantity - quantity;
  if (staying > 0) {
    const paid = share(line.paid, 0, staying, line.quantity);
    order.lines.push({ ...line, id: `line-${order.lines.length + 1}`, quantity: staying, paid, refundedQuantity: 0 });
    Object.assign(line, { quantity: line.quantity - staying, paid: line.paid - paid });
  }
  Object.assign(line, { variantId: id, options });
}

/** What the customer needs next. */
export function nextStepsOf({ id, type, due }: ShopAction): Partial<ShopAction> {
  const page = id.replace(/\W+/g, '-');
  return {
    ...((type === 'start_return' || type === 'exchange') && {
      labelUrl: `${SITE}/labels/${page}.pdf`,
      instructions: 'Pack the goods well, and hand the parcel in at any Parcelway counter.',
    }),
    ...(due && { paymentUrl: `${SITE}/pay/${page}` }),
  };
}
