import type { CustomerOrder } from '../connectors/shops/shop.js';
import { identityOf } from './identity.js';
import type { Identity } from './identity.js';

function comparable(details: Identity): (string | undefined)[] {
  const { customerId, email, phone } = identityOf(details);
  return [customerId, email?.toLowerCase(), phone?.replace(/\D/g, '')];
}

/** An order is the requester's when they share a customer id, an e-mail address or a phone number. */
export function belongsTo({ customer }: CustomerOrder, requester: Identity): boolean {
  const owner = comparable({ ...customer, customerId: customer.id });
  return comparable(requester).some((detail, index) => Boolean(detail) && detail === owner[index]);
}
