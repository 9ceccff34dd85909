import { phrasesOf, says, urgencyIn, without } from '../../../languages/cues.js';
import { inEnglish } from '../../../sentences/sentences.js';
import type { HandOff } from '../../../tickets/hand-off.js';
import { numbersIn } from './numbers.js';
import { normalise, plainWords } from './spelling.js';

export const URGENT = {
  safety: inEnglish('danger'),
  legal_threat: inEnglish('legal_steps'),
  chargeback: inEnglish('dispute'),
  asked_for_person: inEnglish('wants_person'),
};

/** A name, a title or a firm: "Hale & Roy LLP, Injury Lawyers". */
const isLetterhead = (line: string) =>
  /[a-z]/.test(line) &&
  !/(?<![\w@.'-])(?!(?:and|at|of|for|the|www)\b)[a-z]+(?![\w.]*@)\b|\b(?:I|My|You)\b|!|\p{sc=Han}/u.test(line);

/** What must reach a person at once, whatever else is asked. */
export function urgency(texts: readonly string[]): HandOff | undefined {
  const reasons = texts.map((text) => {
    const prose = text.split('\n').filter((line, index) => index === 0 || line.length > 200 || !isLetterhead(line));
    return urgencyIn(without('harmless', plainWords(normalise(prose.join('\n')))));
  });
  const reason = reasons.find(Boolean);
  return reason && { reason, summary: URGENT[reason] };
}

/** A pitch, a scam or an automatic reply. It takes two signs, and none of a purchase, since no person will see it. */
export function isSpam(subject: string, texts: readonly string[]): boolean {
  const text = normalise(texts.join('\n'));
  const words = plainWords(text);
  const isCustomer = says('bought', words) || numbersIn(text).some(({ called }) => called !== 'nothing');
  return !isCustomer && phrasesOf('unsolicited', `${plainWords(subject)}\n${words}`).size > 1;
}
