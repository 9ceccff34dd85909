import { isDeepStrictEqual } from 'node:util';
import { failure, ok, warning } from '../../connectors/check.js';
import { customerOrder, type CustomerOrder, type Shipment } from '../../connectors/shops/shop.js';
import { counted, listed } from '../../platform/wording.js';
import { pageOf, shopOf } from './connectors.js';
import { checkProducts } from './order-products.js';
import { checkNumbers, checkOtherKeys, hasNumber } from './order-searches.js';
import { checkShipments, checkValues } from './order-values.js';
import { section, skipped, type Diagnosis, type Section } from './section.js';
import type { SettingsParts } from './settings.js';
import { ShopProbe, unusedLike } from './shop-probe.js';
import { checkToken } from './shop-token.js';

const NO_ACTIONS = 'is not tried, since it would change the order. Try refunds and cancellations on a test order.';

export function orderSection(settings: SettingsParts, number: string): Promise<Section> {
  const { toolTimeout } = settings.harness;
  return section('order', `Order ${number}`, async () => {
    const shop = await shopOf(settings);
    if (!shop) return [skipped("Not checked until the shop's settings are mended.")];
    const probe = new ShopProbe(shop, toolTimeout);
    return [
      ...(await checkOrder(probe, number)),
      skipped(`${probe.isHomeMade ? 'POST /orders/{id}/actions' : 'Acting on the order'} ${NO_ACTIONS}`),
    ];
  });
}

/** One call at a time, to stay within a vendor's rate limit. */
async function checkOrder(probe: ShopProbe, number: string): Promise<Diagnosis[]> {
  const search = await locate(probe, number);
  if (Array.isArray(search)) return [...search, skipped('The other checks need the order.')];

  let order = search;
  let shipments: Shipment[] = [];
  const numbers = await checkNumbers(probe, search);
  const read = await probe.trying('Reading the order by its id', async () => {
    const fresh = await probe.order(search.id);
    if (fresh?.id === search.id) order = fresh;
    return [compare(search, fresh, probe.isHomeMade)];
  });
  const parcels = await probe.trying(
    'Reading its shipments',
    async () => {
      shipments = await probe.shipments(order.id);
      const problems = probe.advising(checkShipments(order, shipments));
      if (problems.length > 0) return problems;
      const sorted = shipments.some(({ events }) => events.length > 1) ? ', with events oldest first' : '';
      return [ok(`It has ${counted(shipments.length, 'shipment')}${sorted}.`)];
    },
    'Answer GET /orders/{id}/shipments with {"shipments": […]}, which is empty when nothing has been sent.',
  );
  return [
    ...numbers,
    ...(await checkOtherKeys(probe, order, shipments)),
    ...read,
    ...(await checkUnknownId(probe, order)),
    ...probe.advising(checkValues(order)),
    ...parcels,
    ...(await checkProducts(probe, order)),
    ...(await checkToken(probe, order)),
  ];
}

/** Tries the other spellings too, so that a shop that is fussy about them is told so, and not that the order is missing. */
async function locate(probe: ShopProbe, number: string): Promise<CustomerOrder | Diagnosis[]> {
  let order: CustomerOrder | undefined;
  const otherwise = probe.isHomeMade
    ? 'mend the search by number'
    : `see in ${pageOf(probe.settings)} which orders cannot be found`;
  const problems = await probe.trying('The search by number', async () => {
    let strays = 0;
    for (const spelling of new Set([number, number.toUpperCase(), number.toLowerCase(), `#${number}`])) {
      const found = await probe.find('number', spelling);
      order = found.find((candidate) => hasNumber(candidate, number));
      if (order) return [];
      strays += found.length;
    }
    return [
      strays > 0
        ? failure('The search by number gives other orders, and not this one.', 'Filter by the whole of ?number=.')
        : failure(
            `The shop finds no order with the number ${number}.`,
            `Give the number that the customer sees, which may not be the id. If it is right, ${otherwise}.`,
          ),
    ];
  });
  return order ?? problems;
}

/** A vendor's search may leave out what is dear to fetch, so there only the order's identity must agree. */
function compare(search: CustomerOrder, fresh: CustomerOrder | undefined, inFull: boolean): Diagnosis {
  const remedy = 'Answer GET /orders/{id} with the order that has this id in the search.';
  if (!fresh) return failure('The order is not found by the id that the search gave.', remedy);
  const differing = customerOrder.keyof().options.filter((field) => !isDeepStrictEqual(search[field], fresh[field]));
  const finding = `The order read by its id differs from the search's in ${listed(differing)}.`;
  if (differing.includes('id') || differing.includes('number')) return failure(finding, remedy);
  return inFull && differing.length > 0
    ? warning(finding, 'The search may lag for a moment. If this stays, build both answers in the same way.')
    : ok('Read by its id, it agrees with the search.');
}

function checkUnknownId(probe: ShopProbe, { id }: CustomerOrder): Promise<Diagnosis[]> {
  const rule = 'Answer GET /orders/{id} with 404 when there is no such order.';
  const check = async () => [
    (await probe.order(unusedLike(id)))
      ? failure('An unknown id gives an order.', rule)
      : ok('An unknown id is not found.'),
  ];
  return probe.trying('Reading an unknown id', check, rule);
}
