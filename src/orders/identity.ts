import type { Requester } from '../connectors/helpdesks/helpdesk.js';

export type Identity = Pick<Requester, 'email' | 'customerId' | 'phone'>;

const NO_VALUE = /^(?:guest|anon(?:ymous)?|unknown|none|null|nil|undefined|false|nan|n\/?a|no-?e?mail)$/i;
/** `0`, `-1`, the nil UUID, and `gid://shop/Customer/0`. */
const NO_ID = /^(?:(?:.*\/)?[0.-]*|-\d+)$/;
/** Too short to be anyone's, or typed to get past a form. */
const NO_PHONE = /^(?:\d{0,5}|\d{0,3}(\d)\1{9,}|(\d)\2+|1?0?1234567(?:8(?:90?)?)?)$/;

/**
 * Those of someone's details that tell one person from another. A shop or a helpdesk gives all its guests the same
 * stand-in for a detail that it lacks, and a match on that would make each guest the owner of every other's orders.
 */
export function identityOf(details: Identity): Identity {
  const [email, customerId, phone] = [details.email?.trim(), details.customerId?.trim(), details.phone?.trim()];
  return {
    email: email?.includes('@') && !NO_VALUE.test(email.split('@')[0]!) ? email : undefined,
    customerId: customerId && !NO_ID.test(customerId) && !NO_VALUE.test(customerId) ? customerId : undefined,
    phone: phone && !NO_PHONE.test(phone.normalize('NFKC').replace(/\D/g, '')) ? phone : undefined,
  };
}
