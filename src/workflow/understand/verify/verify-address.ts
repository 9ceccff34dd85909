import type { Address, Order } from '../../../connectors/shops/shop.js';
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
  const isOnStreet = ({ line1 }: Address) => streetOf(line1) !== '' && street.startsWith(streetOf(line1));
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
  const country = given.country?.trim().toUpperCase();
  if (country && !/^[A-Z]{2}$/.test(country)) complain('A country is its two-letter code.');
  return { ...verified, ...(country && { country }) };
}
