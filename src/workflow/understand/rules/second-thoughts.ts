import { says, without, withoutDeclines } from '../../../languages/cues.js';
import { asksForMoney, isRefundWish } from '../../../tickets/wishes.js';
import type { Wish } from '../../../tickets/wishes.js';
import type { Clause } from '../reading.js';
import { changesOrder, hasCue } from './clauses.js';
import { countsIn } from './counts.js';
import { namesNothing } from './vocabulary.js';

export interface Outstanding {
  readonly clauses: Clause[];
  /** The sentence in which the customer last took a request back, or -1. */
  readonly withdrawnAt: number;
}

export const withoutCues = <C extends Clause>(clause: C): C => ({ ...clause, wishes: [], problem: 'none' });

/** Takes out what the customer has since withdrawn or replaced. The words stay, since they say which order is meant. */
export function afterSecondThoughts(said: readonly Clause[]): Outstanding {
  const clauses = [...said];
  const correcting = corrections(said);
  let withdrawnAt = -1;
  for (const [index, clause] of said.entries()) {
    const earlier = clauses.slice(0, index);
    const corrects = correcting.has(clause.sentence);
    const inLaterMessage = (earlier.findLast(hasCue)?.message ?? Infinity) < clause.message;
    const afterthought = corrects || inLaterMessage;
    const after = said.slice(index + 1);
    const wavers = inLaterMessage && onlyWavers(clause, after);

    let revised = earlier;
    const isAside =
      clause.joiner === 'but' &&
      !inLaterMessage &&
      !earlier.some((other) => other.sentence === clause.sentence && hasCue(other));
    if (isAside && says('withdraws', clause.text) && earlier.some(changesOrder)) {
      // "I had thought of a lid too, but never mind" may take back only its own sentence. A person decides.
      revised = earlier.map((other) => (changesOrder(other) ? { ...other, wishes: ['change'] } : other));
    } else if (says('withdraws', clause.text) || wavers || (afterthought && relents(clause, after))) {
      withdrawnAt = clause.sentence;
      revised = earlier.map(withoutCues);
      if (wavers) clauses[index] = withoutCues(clause);
    } else if (declinesOutright(clause)) {
      revised = earlier.map((wish) => dropping(wish, afterthought ? asksForMoney : (w) => clause.declines.includes(w)));
    } else if (corrects && hasCue(clause)) {
      const isOver = (wish: Clause) => wish.sentence < clause.sentence || says('corrects', clause.text);
      revised = earlier.map((wish) => (isOver(wish) ? replaced(wish, clause) : wish));
    }
    clauses.splice(0, index, ...revised);
  }
  return { clauses, withdrawnAt };
}

/** The sentences that put right something said before. One that says "also" only adds to it. */
export function corrections(clauses: readonly Clause[]): Set<number> {
  const sentences = new Map<number, string[]>();
  for (const { sentence, text } of clauses) sentences.set(sentence, [...(sentences.get(sentence) ?? []), text]);
  const corrects = (texts: string[]) => says('corrects', texts.join(', ')) && !texts.some((text) => says('adds', text));
  return new Set([...sentences].filter(([, texts]) => corrects(texts)).map(([sentence]) => sentence));
}

/** Whether an afterthought takes the request back. `after` is all that is said after it. */
function relents(clause: Clause, after: readonly Clause[]): boolean {
  const asksAgain = [clause, ...after].some(
    (wish) => wish.message === clause.message && wish.wishes.some(isRefundWish),
  );
  return !asksAgain && (declinesOutright(clause) || says('relents', clause.text));
}

function onlyWavers(clause: Clause, after: readonly Clause[]): boolean {
  if (!says('wavers', clause.text) || after.some(hasCue)) return false;
  const rest = [without('wavers', clause.text), ...after.map((wish) => wish.text)].join(', ');
  return namesNothing(rest) && !says('acts', rest) && !/\d/.test(rest) && countsIn(rest).length === 0;
}

/** "Do not refund it", as against "do not refund the mug", which only the order's lines can make sense of. */
const declinesOutright = ({ declines, numbers, text }: Clause) =>
  declines.some(asksForMoney) && numbers.length === 0 && namesNothing(withoutDeclines(text));

const dropping = (clause: Clause, dropped: (wish: Wish) => boolean): Clause => ({
  ...clause,
  wishes: clause.wishes.filter((wish) => !dropped(wish)),
});

/** "Sorry, cancel A-2 instead": a new wish about goods replaces the old one, and new damage the old damage. */
function replaced(earlier: Clause, { wishes, problem }: Clause): Clause {
  const dropped = (wish: Wish) => wishes.includes(wish) || (asksForMoney(wish) && wishes.some(isRefundWish));
  return { ...dropping(earlier, dropped), problem: problem === 'none' ? earlier.problem : 'none' };
}
