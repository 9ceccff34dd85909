import type { Requester } from '../../connectors/helpdesks/helpdesk.js';
import type { CustomerOrder } from '../../connectors/shops/shop.js';

const asEmail = (email = '') => email.trim().toLowerCase();
const asPhone = (phone = '') => phone.replace(/\D/g, '');
const same = (a: string | undefined, b: string | undefined) => Boolean(a?.trim()) && a === b;

/** An order is the requester's when they share a customer id, an e-mail address or a phone number. */
export function belongsTo({ customer }: CustomerOrder, requester: Requester): boolean {
  return (
    same(customer.id, requester.customerId) ||
    same(asEmail(customer.email), asEmail(requester.email)) ||
    same(asPhone(customer.phone), asPhone(requester.phone))
  );
}
