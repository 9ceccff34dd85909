import { without } from '../../../languages/cues.js';
import type { Clause } from '../reading.js';
import { withoutMentions } from './mentions.js';
import type { Mention } from './mentions.js';
import {
  ADJECTIVES,
  canName,
  COLOURS,
  DETERMINERS,
  FAULTS,
  FIXED_PARTS,
  FLAWS,
  GOODS,
  isGeneric,
  isIn,
  PACKAGING,
  withoutCommonChinese,
} from './vocabulary.js';

/** Stands for a mention of one of the order's lines. */
const ITEM = '§';
/** After these a noun is a circumstance: "to my card", "for my niece". */
const PREPOSITION =
  /^(?:to|via|with|by|at|as|during|after|before|in|into|onto|through|than|like|until|under|from|when)$/;
/** After these a word with no article is a verb or an adjective. */
const NOT_BEFORE_NOUN =
  /^(?:i|i'm|i've|i'll|we|you|it|it's|they|they're|not|will|would|can|could|please|is|are|was|were|be|been|looks|too|very|so|quite|just|really)$/;
const ACQUIRED = /^(?:bought|ordered|purchased|received|got|about|regarding|re|with)$/;

const CHINESE_PACKAGING = /^外?(?:包装盒?|盒子?|箱子?|纸箱)$/;
const CHINESE_HARMLESS = /^(?:屏幕?|把手|手柄|拉链|底部|表面|外壳|边缘|[红蓝绿黑白灰黄粉紫]色)$/;

export type OtherThing = 'packaging' | 'product';

/**
 * What a clause is about that is on none of the lines: another product or a loose part, or the packaging. In a
 * request, any word that is not known to be harmless counts. Elsewhere only what is bought or is a subject does.
 */
export function otherThingIn(clause: Clause, mentions: readonly Mention[]): OtherThing | undefined {
  const text = without('falseFriends', withoutMentions(clause.text, mentions, ` ${ITEM} `));
  const things = [...inEnglish(text, clause), ...inChinese(text, clause)];
  const packaging = (thing: string) => isIn(PACKAGING, thing) || CHINESE_PACKAGING.test(thing);
  if (mentions.some((mention) => mention.doubtful) || !things.every(packaging)) return 'product';
  // "Return the parcel" is about what is in it.
  const isContents = clause.problem !== 'damaged' && things.every((thing) => /^(?:package|parcel)s?$/.test(thing));
  return things.length === 0 || isContents ? undefined : 'packaging';
}

const requests = ({ wishes, problem }: Clause) => wishes.length > 0 || problem !== 'none';

/** The last word of each noun phrase that counts. */
function inEnglish(text: string, clause: Clause): string[] {
  const words: string[] = text.replace(/(?<=§) 's\b/g, ' of').match(/[\w'#-]+|[§:]/g) ?? [];
  const firstItem = words.indexOf(ITEM);
  const things: string[] = [];
  for (const [index, word] of words.entries()) {
    const next = words[index + 1] ?? '';
    if (
      !canName(word) ||
      (canName(next) && next !== 'order') ||
      next === ITEM ||
      isIn(GOODS, word) ||
      COLOURS.has(word) ||
      /^(?:small|medium|large|xx?[sl])$/.test(word)
    )
      continue;
    if (clause.problem === 'damaged' && isIn(FIXED_PARTS, word)) continue;

    let first = index;
    while (first > 0 && index - first < 6 && isInPhrase(words[first - 1]!)) first--;
    const phrase = words.slice(first, index);
    const lead = words[first - 1] ?? '';
    const hasArticle = phrase.some((member) => DETERMINERS.has(member));
    const isFaulty = phrase.some((member) => FAULTS.has(member)) || FAULTS.has(next);
    const isSubject = lead === '' && (hasArticle || /^(?:is|are|was|were|arrived|came|does|did|in|from)$/.test(next));

    // "My card is broken" is about no item, though "refund my card" may be about any.
    if (isGeneric(word)) {
      if (clause.problem !== 'none' && firstItem < 0 && (isFaulty || isSubject) && !isIn(FLAWS, word))
        things.push(word);
      continue;
    }
    const followsItem = firstItem >= 0 && firstItem < index && !/^(?:of|or|:)$/.test(lead);
    const circumstance = PREPOSITION.test(lead) || (!hasArticle && NOT_BEFORE_NOUN.test(lead) && !isSubject);
    const counts = requests(clause)
      ? (isFaulty && !FAULTS.has(lead)) || !(followsItem || circumstance)
      : isSubject ||
        (ACQUIRED.test(lead) && hasArticle) ||
        (/^(?:except|from|than|but|keep|excluding|minus|not)$/.test(lead) && clause.keeps);
    if (counts) things.push(word);
  }
  return things;
}

const isInPhrase = (word: string) => canName(word) || ADJECTIVES.has(word) || DETERMINERS.has(word);

function inChinese(text: string, clause: Clause): string[] {
  const runs = [...withoutCommonChinese(text).matchAll(/\p{sc=Han}+/gu)];
  return runs
    .filter(({ 0: run, index }) => {
      if (CHINESE_HARMLESS.test(run)) return false;
      const [before, after] = [text.slice(Math.max(0, index - 4), index), text.slice(index + run.length).slice(0, 4)];
      const placed = /(?:[买订拍到][了的]|[里中]面?的|[这那][个件台双条]|退掉?|少发?了|缺了)$/.test(before);
      if (requests(clause)) return run.length > 1 || placed || !text.includes(ITEM);
      return placed || (index === 0 && run.length > 1 && /^(?:我?不|太|有)/.test(after));
    })
    .map(({ 0: run }) => run);
}
