import { failure, ok, warning } from '../../connectors/check.js';
import type { CustomerOrder, OrderKey, Shipment } from '../../connectors/shops/shop.js';
import { asQuoted } from '../../orders/order-numbers.js';
import { belongsTo } from '../../orders/ownership.js';
import { counted } from '../../platform/wording.js';
import { present, skipped } from './section.js';
import type { Diagnosis } from './section.js';
import { unusedLike } from './shop-probe.js';
import type { ShopProbe } from './shop-probe.js';

const MOST_ORDERS = 50;
const EMPTY = 'When no order matches, answer 200 with {"orders": []}.';

export const hasNumber = (order: CustomerOrder, number: string): boolean => asQuoted(order.number) === asQuoted(number);

export async function checkNumbers(probe: ShopProbe, order: CustomerOrder): Promise<Diagnosis[]> {
  const number = order.number.replace(/^#/, '');
  const spellings = [...new Set([number, number.toUpperCase(), number.toLowerCase()])];
  const findsIt = async () => {
    const missed = [];
    for (const spelling of spellings) if (!holds(await probe.find('number', spelling), order)) missed.push(spelling);
    const remedy = 'Match a number in any letter case, and with no #: Deskhand takes that off what a customer types.';
    if (missed.length > 0) return [failure(`The search by number does not find it as ${missed.join(' or ')}.`, remedy)];
    return [ok(`The search by number finds it${spellings.length > 1 ? ', in either letter case' : ''}.`)];
  };
  const findsNoOther = async () => {
    for (const asked of [unusedLike(number), number.slice(0, -1), number].filter(Boolean)) {
      if ((await probe.find('number', asked)).every((found) => hasNumber(found, asked))) continue;
      const remedy = `Filter by the whole of ?number=. ${EMPTY}`;
      return [failure(`The search for the number ${asked} gives orders with other numbers.`, remedy)];
    }
    return [ok('An unknown number gives an empty list, and a part of a number does not match.')];
  };
  const own = await probe.trying('The search by number', findsIt, EMPTY);
  const others = await probe.trying('The search for an unknown number', findsNoOther, EMPTY);
  const hash = order.number === number ? [] : [failure("The order's number starts with #.", 'Give it without the #.')];
  return [...own, ...hash, ...others];
}

export async function checkOtherKeys(
  probe: ShopProbe,
  order: CustomerOrder,
  shipments: Shipment[],
): Promise<Diagnosis[]> {
  const { id, email, phone } = order.customer;
  const trackingNumber = shipments.find((shipment) => shipment.trackingNumber)?.trackingNumber;
  const searches: [OrderKey, real: string | undefined, unknown: string][] = [
    ['email', email, 'nobody@deskhand.invalid'],
    ['customerId', id, unusedLike(id ?? '')],
    ['phone', phone, '+12025550187'],
    ['trackingNumber', trackingNumber, unusedLike('ZZ')],
  ];
  const diagnoses: Diagnosis[] = [];
  for (const [key, real, unknown] of searches) {
    const rule = `Answer GET /orders?${key}= with the orders that match. ${EMPTY}`;
    const check = async () => {
      if ((await probe.find(key, unknown)).length > 0) {
        return [failure(`The search by ${key} ignores its filter: a value that nobody has gives orders.`, rule)];
      }
      if (real?.trim()) return checkKey(probe, order, key, real, rule);
      return [skipped(`The search by ${key} answers, but this order has none to be found by.`)];
    };
    diagnoses.push(...(await probe.trying(`The search by ${key}`, check, rule)));
  }
  return diagnoses;
}

async function checkKey(probe: ShopProbe, order: CustomerOrder, key: OrderKey, value: string, rule: string) {
  const found = await probe.find(key, value);
  const search = `The search by ${key}`;
  if (!holds(found, order) && found.length < MOST_ORDERS) {
    const mayLack = !probe.isHomeMade && key !== 'email';
    return [
      mayLack
        ? skipped(`This shop does not find the order by ${key}.`)
        : failure(`${search} does not find the order.`, rule),
    ];
  }
  const times = found.map(({ placedAt }) => Date.parse(placedAt));
  const strangers = key !== 'trackingNumber' && found.some((other) => !belongsTo(other, { [key]: value }));
  const newest = `Sort by placedAt, newest first, and give the first ${MOST_ORDERS}.`;
  const problems = present([
    strangers && failure(`${search} also gives orders whose customer does not have that ${key}.`, rule),
    times.some((time, index) => time > (times[index - 1] ?? time)) && warning(`${search} is not newest first.`, newest),
    found.length > MOST_ORDERS && warning(`${search} gives ${found.length} orders.`, newest),
    key === 'email' &&
      (await probe.find(key, inOtherCase(value))).length === 0 &&
      warning(`${search} depends on letter case.`, 'Match an address in any case: a helpdesk may spell it otherwise.'),
  ]);
  if (problems.length > 0) return problems;
  const among = found.length > 1 ? `gives ${counted(found.length, 'order')}, newest first` : 'finds it';
  return [ok(`${search} ${among}, and none for an unknown one.`)];
}

const holds = (orders: CustomerOrder[], { id }: CustomerOrder) => orders.some((order) => order.id === id);

const inOtherCase = (text: string) => (text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase());
