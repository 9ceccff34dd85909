import type { CustomerOrder, Shop } from '../../connectors/shops/shop.js';
import { CallError } from '../../harness/result.js';
import { identityOf } from '../../orders/identity.js';
import type { Identity } from '../../orders/identity.js';
import { SetupError } from '../../platform/setup-error.js';

const PATIENCE_MS = 60_000;
const KEYS = ['email', 'customerId', 'phone'] as const;

export const ownerOf = ({ customer: { email, id, phone } }: CustomerOrder): Identity =>
  identityOf({ email, customerId: id, phone });

/** The newest order of that customer, or with none named, the shop's newest that has a customer. */
export async function newestOrder(shop: Shop, who: Identity): Promise<CustomerOrder> {
  const key = KEYS.find((name) => who[name]);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const listing = key ? shop.findOrders(key, who[key]!, signal) : shop.newestOrders?.(signal);
  if (!listing) throw new SetupError('This shop lists orders only by customer. Add --email with the address of one.');
  const orders = await listing.catch((error: unknown) => {
    if (!(error instanceof CallError)) throw error;
    throw new SetupError(`Cannot read the shop's orders (${error.message}). Run "deskhand doctor".`);
  });
  const order = orders.find((listed) => key ?? Object.values(ownerOf(listed)).some(Boolean));
  if (order) return order;
  if (key) throw new SetupError(`The shop has no order for ${who[key]}.`);
  throw new SetupError(
    orders.length === 0
      ? 'The shop has no order yet. Place a test order.'
      : "None of the shop's newest orders names a customer. Add --email with the address of one.",
  );
}
