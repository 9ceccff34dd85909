import { simplified } from '../../platform/simplified.js';
import { escapeRegExp, folded } from '../../platform/text.js';

const plain = (text: string) =>
  simplified(folded(text))
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s-]+/g, ' ');

/**
 * Gives the first topic of which a text has a word. A word matches whole, or as a beginning if it ends in `*`. Chinese
 * has no spaces, so there a word matches anywhere, in either script.
 */
export function topicFinder(topics: Readonly<Record<string, readonly string[]>>): (text: string) => string | undefined {
  const patternOf = (word: string) => {
    const stem = escapeRegExp(plain(word).replace(/\*$/, ''));
    return /\p{Script=Han}/u.test(word) ? stem : `(?<![a-z\\d])${stem}${word.endsWith('*') ? '' : '(?![a-z\\d])'}`;
  };
  const patterns = Object.entries(topics)
    .filter(([, words]) => words.length > 0)
    .map(([topic, words]) => [topic, new RegExp(words.map(patternOf).join('|'))] as const);
  return (text) => {
    const searched = plain(text);
    return patterns.find(([, pattern]) => pattern.test(searched))?.[0];
  };
}
