import { passOnIn, says, without } from '../../../languages/cues.js';
import { clip } from '../../../platform/text.js';
import type { Clause, Reading } from '../reading.js';
import { changesOrder, hasCue, wantsAction } from './clauses.js';
import type { Sentence } from './clauses.js';
import { plainWords } from './spelling.js';

const LONGEST_QUOTE = 300;
const quoteOf = ({ text }: Sentence) => clip(text, LONGEST_QUOTE);

export const topicPassedOn = ({ text, general }: Sentence) => {
  const words = plainWords(text);
  return general || says('enquires', words) || /\bhow\b|怎么|如何/.test(words) ? undefined : passOnIn(words);
};

/** Whether a sentence only presses for the news that one of the `clauses` asks for. */
export const isCovered = ({ text }: Sentence, clauses: readonly Clause[]): boolean =>
  says('chases', plainWords(text)) &&
  !/\b(?:and|also|or)\b|另外|顺便|还[想要]/.test(plainWords(text)) &&
  clauses.some(({ wishes }) => wishes.includes('where') || wishes.includes('not_received'));

/**
 * Accounts for the `sentences` that are neither a request nor one of the `questions`. Where one of them sets a
 * condition, the requests beside it go to a person. Beside any of them, damage is not taken as a wish for a refund.
 */
export function withLeftOver(
  sentences: readonly Sentence[],
  clauses: readonly Clause[],
  questions: readonly string[],
): Pick<Reading, 'clauses' | 'passedOn' | 'unexplained'> {
  const passedOn = sentences.flatMap((sentence) => {
    const topic = topicPassedOn(sentence);
    return topic ? [{ topic, quote: quoteOf(sentence) }] : [];
  });
  const acts = clauses.some(changesOrder);
  const others = sentences.filter((sentence) => !topicPassedOn(sentence) && (acts || !isCovered(sentence, clauses)));
  const wordsOf = ({ text, wanted = '' }: Clause) => without('routine', without('falseFriends', `${text} ${wanted}`));
  const asks = (clause: Clause) =>
    !hasCue(clause) &&
    !clause.keeps &&
    clause.declines.length === 0 &&
    !questions.some((question) => plainWords(question).includes(clause.text)) &&
    (says('requests', wordsOf(clause)) || (acts && /\b(?:return|cancel|refund)\b/.test(wordsOf(clause))));
  const qualifying = others.filter(
    (sentence) => acts && sentence.clauses.some((clause) => says('qualifies', wordsOf(clause))),
  );
  const unexplained = others.filter(
    (sentence) => qualifying.includes(sentence) || (clauses.some(hasCue) && sentence.clauses.some(asks)),
  );
  const doubted = (clause: Clause): Clause => {
    if (qualifying.length > 0 && changesOrder(clause))
      return { ...clause, wishes: [wantsAction(clause) ? 'change' : 'redirect'] };
    return unexplained.length + passedOn.length > 0 && wantsAction(clause) ? { ...clause, hedged: true } : clause;
  };
  return { clauses: clauses.map(doubted), passedOn, unexplained: unexplained.map(quoteOf) };
}
