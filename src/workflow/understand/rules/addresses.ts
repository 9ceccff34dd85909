import type { Address } from '../../../connectors/shops/shop.js';
import { says } from '../../../languages/cues.js';
import type { GivenAddress } from '../../../orders/addresses.js';

const UNIT = String.raw`(?:(?:apt|apartment|unit|suite|ste|flat|floor)\.? ?#?(?:\d{1,5}[a-z]?|[a-z]\d{0,4})\b)`;
const WAY =
  'street|st|road|rd|avenue|ave|drive|dr|lane|ln|boulevard|blvd|court|ct|way|place|pl|terrace|circle|close|crescent|parkway|pkwy|highway|hwy|trail|square|loop';
const STREET = new RegExp(
  String.raw`(?:(${UNIT}),? )?(?<![\w#$/-])(\d{1,5}[a-z]? (?:(?!(?:to|the|on|in|at|is|it|my|and|a|by|for|of) )[a-z\d'.]{1,20} ){1,3}(?:${WAY})(?: (?:${WAY}))?(?: [ns][ew])?|p\.?o\.? box \d{1,6})\b(?:\.?[,\s]{1,2}(${UNIT}|#\d{1,3}[a-z]?\b))?`,
  'gi',
);
const STATES =
  'A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]';
/** A region and a postal code, whose form tells the country. */
const POSTAL = Object.entries({
  US: String.raw`(${STATES}),? (\d{5}(?:-\d{4})?)`,
  CA: String.raw`([A-Z]{2}),? ([A-Z]\d[A-Z] ?\d[A-Z]\d)`,
  AU: String.raw`(NSW|VIC|QLD|WA|SA|TAS|ACT|NT),? (\d{4})`,
  GB: String.raw`()([A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})`,
});
const CITY = String.raw`(?!(?:It|Its|The|In|Is|Sorry|Yes|Thanks)\b)[A-Z][\p{L}.'-]{1,20}(?: [A-Z][\p{L}.'-]{1,20}){0,2}`;
const PLACES = POSTAL.map(
  ([country, form]) => [country, new RegExp(String.raw`(${CITY})[,\s]{1,2}${form}\b`, 'u')] as const,
);
const POSTAL_CODE = new RegExp(
  String.raw`(?<=[a-z][,\s]{1,2})(?<![Oo]rder )(?:${POSTAL.map(([, form]) => form).join('|')})\b`,
  'g',
);
const CHINESE =
  /(?<=[到成为是往:\s])(\p{sc=Han}{2,7}(?:省|自治区))?((?:(?![到成为是往])\p{sc=Han}){2,4}市)([\p{sc=Han}\d]{2,24}[路街道巷弄]\d{1,5}号(?:[\p{sc=Han}A-Z\d-]{0,20}[\d室楼层])?)(?=$|[,。\s])(?:[,\s]{1,2}(?:邮编[:是]? ?)?(\d{6})\b)?/gu;
const RECIPIENT = /(?:\bto:?|:)\s{1,2}([A-Z][a-z]+(?: [A-Z][A-Za-z]+){1,3})(?:,\s| at |\n)$/;
const FORMER =
  /\b(?:from|not|instead of|rather than|(?:old|previous|wrong|billing) (?:one|address)(?: is| was)?)(?: to)?[\s:,(]{1,3}$/i;

/** A house number or a postal code is no order number, and the parts of an address are no list of things. */
export const withoutAddresses = (text: string): string =>
  text.replace(POSTAL_CODE, '').replace(STREET, 'that address').replace(CHINESE, '这个地址');

function placeIn(text: string): (GivenAddress & { at: number }) | undefined {
  for (const [country, form] of PLACES) {
    const found = form.exec(text);
    if (found) return { at: found.index, city: found[1], region: found[2] || undefined, postalCode: found[3], country };
  }
  return undefined;
}

function addressesIn(text: string): (GivenAddress & { rest: string })[] {
  const chinese = [...text.matchAll(CHINESE)].map(({ 0: all, 1: region, 2: city, 3: line1, 4: postalCode, index }) => {
    return { line1, city, region, postalCode, country: 'CN', rest: text.slice(index + all.length) };
  });
  const western = [...text.matchAll(STREET)].flatMap(({ 0: all, 1: unit, 2: line1, 3: line2 = unit, index }) => {
    const [before, rest] = [text.slice(Math.max(0, index - 80), index), text.slice(index + all.length)];
    const after = rest.replace(/^\.?[,\s]{1,3}(?:in )?/, '').slice(0, 90);
    // Words between the street and the city may be a part of the address, so it is asked for again.
    const { at, ...place } = placeIn(after) ?? { at: 0 };
    if (FORMER.test(before) || at > 0 || /^ [NSEW]\b/.test(rest)) return [];
    return [{ name: RECIPIENT.exec(before)?.[1], line1, line2, ...place, rest }];
  });
  return [...chinese, ...western];
}

/** The one new address that a text plainly gives, or the parts that it adds to `begun`. Nothing, where it gives none for sure. */
export function newAddressIn(text: string, old?: Address, begun?: GivenAddress): GivenAddress | undefined {
  const all = addressesIn(text);
  const [found, ...others] = all.length > 1 ? all.filter(({ line1 }) => line1 !== old?.line1) : all;
  const units = [...new Set(text.match(new RegExp(String.raw`\b${UNIT}`, 'gi')))];
  if (found) {
    const { rest, ...given } = found;
    const isRevised =
      says('corrects', rest.toLowerCase().replace(/^([^.!?]*)\binstead\b/, '$1')) ||
      new RegExp(`\\bnot ${parseInt(given.line1!)}\\b`).test(rest);
    // Another number on the same street puts the old address right.
    const streetOf = (line1 = '') => line1.toLowerCase().replace(/^\S+/, '');
    const isSlip =
      !given.city && streetOf(given.line1) === streetOf(old?.line1) && rest.startsWith(` not ${parseInt(old!.line1)}`);
    if (isSlip && others.length === 0) return { ...old, line1: given.line1 };
    const line2 = given.line2 ?? (units[0] === old?.line2 ? undefined : units[0]);
    return others.length > 0 || isRevised || (!given.line2 && units.length > 1) ? undefined : { ...given, line2 };
  }
  if (begun?.line1) {
    const { at: _, ...place } = placeIn(text) ?? { at: 0 };
    const postalCode = begun.city && /^\D{0,30}(\d{4,6})\D{0,20}$/.exec(text)?.[1];
    return 'city' in place ? { ...begun, ...place } : postalCode ? { ...begun, postalCode } : undefined;
  }
  const onlyUnit = units.length === 1 && says('lacksUnit', text.toLowerCase()) && !placeIn(text);
  return old && onlyUnit ? { ...old, line2: units[0] } : undefined;
}
