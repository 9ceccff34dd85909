import type { Address, Order } from '../../../connectors/shops/shop.js';
import { isSamePlace } from '../../../orders/addresses.js';
import type { GivenAddress } from '../../../orders/addresses.js';
import { TheirWords } from './their-words.js';

const PARTS = ['name', 'line1', 'line2', 'city', 'region', 'postalCode'] as const;
const partsOf = (known: Address) => PARTS.flatMap((part) => known[part] ?? []);

/**
 * The parts of an address that occur in the customer's words or on one of their orders. Any other is left out, and so
 * will be asked for. A new street takes nothing from an old address, such as its flat or its postal code.
 */
export function verifyAddress(
  given: Readonly<Record<string, string | null | undefined>>,
  texts: readonly string[],
  orders: readonly Order[],
  complain: (problem: string) => void,
): GivenAddress {
  const streetOf = (line1 = '') => line1.toLowerCase().replace(/[^\p{L}]/gu, '');
  const street = streetOf(given.line1 ?? '');
  const isSame = (part: 'line1' | 'line2' | 'city', other: Address) =>
    isSamePlace({ [part]: given[part] ?? '' }, { [part]: other[part] });
  // Many towns have a street of the same name.
  const isOnStreet = (other: Address) =>
    streetOf(other.line1) !== '' &&
    street.startsWith(streetOf(other.line1)) &&
    (isSame('city', other) || isSame('line1', other));
  const known = orders.flatMap(({ shippingAddress }) => shippingAddress ?? []);
  const [ofPlace, ofAny] = [known.filter(isOnStreet), known].map(
    (some) => new TheirWords([...texts, ...some.flatMap(partsOf)]),
  );

  // A model sees a street and its number as one token, and so cannot correct the number itself.
  const line1 = given.houseNumber ? given.line1?.replace(/\d+[a-z]?\b/i, () => given.houseNumber!) : given.line1;
  const verified: GivenAddress = {};
  for (const part of PARTS) {
    const value = (part === 'line1' ? line1 : given[part])?.replace(/\s+/g, ' ').trim();
    if (!value) continue;
    if ((part === 'name' ? ofAny! : ofPlace!).hasAllOf(value) && value.length <= 200) verified[part] = value;
    else
      complain(
        `The address's ${part} must be as they wrote it, or as an order on that street has it. Else leave it out.`,
      );
  }
  // Nobody would ask for a flat or a recipient that is left out, so the whole address is asked for.
  const isLost = (part: 'name' | 'line2') => given[part]?.trim() && !verified[part];
  if (isLost('name') || (isLost('line2') && !known.some((old) => isSame('line2', old)))) delete verified.line1;
  const country = given.country?.trim().toUpperCase();
  if (!country && verified.line1 && !known.some(isOnStreet)) complain('Give the country that the address is in.');
  if (country && !/^[A-Z]{2}$/.test(country)) complain('A country is its two-letter code.');
  return { ...verified, ...(country && { country }) };
}
