import { z } from 'zod';
import { kindOf } from '../../actions/kinds.js';
import { digitsOf } from '../../connectors/shops/currency.js';
import { folded } from '../../platform/text.js';
import type { Dossier } from './dossier.js';
import { claimsIn, offersIn, withoutValues } from './edit-words.js';

export const editFlag = z.object({
  kind: z.enum(['amount_missing', 'denies_action', 'offers_more', 'no_fact']),
  words: z.string().describe('The words that it is about.'),
});
export type EditFlag = z.output<typeof editFlag>;

const DENIAL =
  /\b(?:can ?not|can't|won't|will not|unable to|not able to|no|not eligible for)(?: \w+){0,3}? (?:refund|cancel|return)\w*|(?:无法|不能|不予|不可以)(?:为您|给您|办理)*(?:退款|退货|取消)/gi;
const MONEY = /^(\p{Sc})? ?(\d(?:[\d.,]*\d)?) ?(\p{Sc}|dollar|euro|pound|[元块])?s?$/u;
const SIGNS: Readonly<Record<string, string>> = { dollar: '$', euro: '€', pound: '£', 元: '¥', 块: '¥' };

/** Whether `claim` is the amount that the draft writes as `shown`. "$27.00" may be "$27", "27,00" or "27 dollars". */
function isAmount(claim: string, { amount, currency, shown }: { amount: number; currency: string; shown: string }) {
  const [, before, figure, after] = MONEY.exec(claim) ?? [];
  const sign = before ?? SIGNS[after ?? ''] ?? after;
  if (!figure || (sign && !shown.normalize('NFKC').includes(sign))) return false;
  const digits = digitsOf(currency);
  const groups = figure.split(/[.,]/);
  const fraction = groups.length > 1 && (groups.at(-1)!.length !== 3 || digits === 3) ? groups.pop()! : '';
  return Math.round(Number(`${groups.join('')}.${fraction}`) * 10 ** digits) === amount;
}

/** Where a reviewer's text contradicts the actions, or goes beyond the facts. It is theirs to send all the same. */
export function flagsOn(text: string, { draft, actions, facts }: Dossier): EditFlag[] {
  const [edited, original] = [text, draft].map((words) => folded(words).replaceAll('’', "'")) as [string, string];
  const added = (find: (within: string) => string[]) => {
    const before = new Set(find(original));
    return [...new Set(find(edited))].filter((words) => !before.has(words));
  };
  const spoken = actions.flatMap(({ type }) => kindOf(type)?.words ?? []);
  const isAction = (words: string) => spoken.some(({ about }) => about.test(words));

  const isAnnounced = (words: string) =>
    !/also/i.test(words) && spoken.some(({ about, announcing = about }) => announcing.test(words));

  const amounts = actions.flatMap(({ amount, currency }) => {
    const stated = facts.find(({ name, value }) => name === 'amount' && Number(value.replace(/\D/g, '')) === amount);
    return stated && amount && currency ? [{ amount, currency, shown: stated.value }] : [];
  });
  const claims = [...new Set(claimsIn(edited))];
  const known = new Set([original, ...facts.map(({ value }) => folded(value))].flatMap(claimsIn));
  const isKnown = (claim: string) => known.has(claim) || amounts.some((amount) => isAmount(claim, amount));

  const flag = (kind: EditFlag['kind'], found: readonly string[]) => found.map((words) => ({ kind, words }));
  return [
    ...flag(
      'amount_missing',
      amounts.filter((amount) => !claims.some((claim) => isAmount(claim, amount))).map(({ shown }) => shown),
    ),
    ...flag('denies_action', added((within) => within.match(DENIAL) ?? []).filter(isAction)),
    ...flag(
      'offers_more',
      added(offersIn).filter((words) => !isAnnounced(words)),
    ),
    ...flag(
      'no_fact',
      [...new Set(claimsIn(withoutValues(edited, facts)))].filter((claim) => !isKnown(claim)),
    ),
  ];
}
