import type { Line } from '../../../connectors/shops/shop.js';
import { asksForMoney } from '../../../tickets/wishes.js';
import type { BoundClause } from './binding.js';
import { hasCue, wantsAction } from './clauses.js';
import { countsIn } from './counts.js';
import type { Count } from './counts.js';
import { mentionsIn, withoutMentions } from './mentions.js';
import type { Mention } from './mentions.js';
import { otherThingIn } from './other-things.js';
import type { OtherThing } from './other-things.js';
import { corrections } from './second-thoughts.js';

/** A clause, read against the lines of the one order that it is about. */
export interface Remark extends BoundClause {
  /** Its place among the remarks on that order. */
  readonly index: number;
  /** It wants an action, says what to leave alone, asks where the order is, or only tells. */
  readonly role: 'acts' | 'keeps' | 'tracks' | 'tells';
  /** Counts that stand by themselves: "two of them". */
  readonly counts: readonly Count[];
  readonly other: OtherThing | undefined;
  readonly corrects: boolean;
}

export function remarksOn(lines: readonly Line[], clauses: readonly BoundClause[]): Remark[] {
  const correcting = corrections(clauses);
  return clauses.map((clause, index) => {
    const mentions = mentionsIn(clause.text, lines);
    const counted = mentions.map(({ from, to }) => ({ start: from, end: to }));
    return {
      ...clause,
      index,
      mentions,
      role: roleOf(clause),
      counts: countsIn(withoutMentions(clause.text, counted, ' § ')),
      other: otherThingIn(clause, mentions),
      corrects: correcting.has(clause.sentence),
    };
  });
}

function roleOf(clause: BoundClause): Remark['role'] {
  if (hasCue(clause)) return wantsAction(clause) ? 'acts' : 'tracks';
  return clause.keeps || clause.declines.some(asksForMoney) ? 'keeps' : 'tells';
}

export const mentionsOf = (remarks: readonly Remark[]): Mention[] => remarks.flatMap((remark) => remark.mentions);

export const namesItem = (remark: Remark): boolean => remark.mentions.length > 0;

export const namesLine = (remark: Remark, lineId: string): boolean =>
  remark.mentions.some(({ lines }) => lines.some(({ id }) => id === lineId));
