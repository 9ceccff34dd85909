import { z } from 'zod';
import { claimsIn, offersIn, withoutValues } from '../reply/grounding.js';
import type { Fact } from '../reply/statement.js';
import type { Evidence } from './evidence.js';

export const editFlag = z.object({
  kind: z.enum(['amount_missing', 'denies_action', 'offers_more', 'no_fact']),
  words: z.string().describe('The words that it is about.'),
});
export type EditFlag = z.output<typeof editFlag>;

const DENIAL =
  /\b(?:can ?not|can't|won't|will not|unable to|not able to|no|not eligible for)(?: \w+){0,3}? (?:refund|cancel|return)\w*|(?:无法|不能|不予|不可以)(?:为您|给您|办理)*(?:退款|退货|取消)/gi;
const IS_ABOUT: Readonly<Record<string, RegExp>> = {
  refund: /refund|退款/i,
  start_return: /refund|return|退款|退货/i,
  cancel_order: /refund|cancel|退款|取消/i,
};

/** Where a reviewer's text contradicts the actions, or goes beyond the facts. It is theirs to send all the same. */
export function flagsOn(text: string, { draft, actions, facts }: Evidence): EditFlag[] {
  const [edited, original] = [text, draft].map((each) => each.normalize('NFKC').replaceAll('’', "'")) as [
    string,
    string,
  ];
  const added = (find: (within: string) => string[]) =>
    [...new Set(find(edited))].filter((words) => !find(original).includes(words));
  const isAction = (words: string) => actions.some(({ type }) => IS_ABOUT[type]?.test(words));

  // "$27.00" may be written "$27", "27,00 €" or "27.00".
  const figure = (written: string) => written.replace(/[.,]00(?=\D*$)/, '').replace(/\D/g, '');
  const figures = claimsIn(edited).map(figure);
  const isAmount = ({ name, value }: Fact) =>
    name === 'amount' && actions.some(({ amount }) => amount === Number(value.replace(/\D/g, '')));
  const amounts = facts.filter(isAmount);
  const known = claimsIn(original);
  const isKnown = (claim: string) =>
    known.includes(claim) || amounts.some(({ value }) => figure(value) === figure(claim));

  const flag = (kind: EditFlag['kind'], found: readonly string[]) => found.map((words) => ({ kind, words }));
  return [
    ...flag(
      'amount_missing',
      amounts.map(({ value }) => value).filter((value) => !figures.includes(figure(value))),
    ),
    ...flag('denies_action', added((within) => within.match(DENIAL) ?? []).filter(isAction)),
    ...flag(
      'offers_more',
      added(offersIn).filter((words) => !isAction(words)),
    ),
    ...flag(
      'no_fact',
      [...new Set(claimsIn(withoutValues(edited, facts)))].filter((claim) => !isKnown(claim)),
    ),
  ];
}
