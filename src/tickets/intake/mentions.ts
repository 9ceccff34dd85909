import { stemmer } from 'stemmer';
import type { Line } from '../../connectors/shops/shop.js';

/** A place where a text names something on an order. */
export interface Mention {
  /** More than one where the words fit several lines. */
  readonly lines: readonly Line[];
  readonly count: number | 'all' | 'some' | undefined;
  readonly plural: boolean;
  readonly start: number;
  readonly end: number;
}

type Span = Pick<Mention, 'start' | 'end'> & { readonly line: Line };

const WORD = /[\p{sc=Latin}\d]+/gu;
/** Where a product's name ends and its variant or description begins. */
const VARIANT = /\s[-–|/]\s|[,(（[]|\s(?:with|for|in|of)\s/;
const VAGUE_NOUNS = new Set([
  'set',
  'kit',
  'pack',
  'bundl',
  'box',
  'pair',
  'pro',
  'max',
  'mini',
  'plu',
  'the',
  'and',
  'new',
]);
/** Words that tickets are full of, and that a long Chinese product name can hold by chance. */
const CHINESE_NOISE =
  /订单|快递|物流|包裹|包装|退款|退货|换货|换新|取消|质量|问题|商品|东西|收到|一个|一件|一台|两个|可以|客服|发货|包邮|正品|[的了我你这那个是在和要]/g;
const COUNTS: Readonly<Record<string, Mention['count']>> = Object.fromEntries(
  [
    'one a an 1 一',
    'two 两 二',
    'three 三',
    'four 四',
    'five 五',
    'six 六',
    'seven 七',
    'eight 八',
    'nine 九',
    'ten 十',
  ].flatMap((words, index) => words.split(' ').map((word) => [word, index + 1])),
);
const COUNT_WORD = String.raw`\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|all|both|some|several|few|couple|half|most`;
const COUNT_BEFORE = new RegExp(
  String.raw`(?<![\w#-])(${COUNT_WORD}|an?)(?: ?x| (?:out )?of)?(?: (?:the|my|these|those|your))?(?: (?:${COUNT_WORD}))?(?: (?!the |my )[a-z]+)? $`,
);
const COUNT_ALONE = new RegExp(
  String.raw`(?<![\w#-])(${COUNT_WORD})(?: of (?:them|these|those)| (?:is|are|was|were|arrived|came|has|have)\b|\W*$)|(?<![\d第])(\d{1,3}|[一两二三四五六七八九十几])[个件只台双条盒瓶本把套]`,
);

/** The lines that a text in lower case names. A whole name beats a part of one, and each word serves one mention. */
export function mentionsIn(text: string, lines: readonly Line[]): Mention[] {
  const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    stem: stemmer(word),
    start: index,
    end: index + word.length,
  }));
  const spans = lines
    .flatMap((line) => [...latinSpans(words, line), ...chineseSpans(text, line)])
    .toSorted((a, b) => b.end - b.start - (a.end - a.start));

  const mentions: Mention[] = [];
  for (const { start, end } of spans) {
    if (mentions.some((each) => each.start < end && start < each.end)) continue;
    const fitting = new Set(spans.filter((each) => each.start === start && each.end === end).map((each) => each.line));
    const named = text.slice(start, end);
    // "Sunglasses" is no plural of anything; "mugs" is, where the line is called "mug".
    const plural = named.endsWith('s') && ![...fitting].every((line) => line.name.toLowerCase().includes(named));
    mentions.push({ lines: [...fitting], count: countAt(text, start, end), plural, start, end });
  }
  return mentions.toSorted((a, b) => a.start - b.start);
}

/** Runs of the name's words that end in the noun that says what the thing is. */
function latinSpans(words: readonly { stem: string; start: number; end: number }[], line: Line): Span[] {
  const name = line.name.normalize('NFKC').toLowerCase();
  const stemsOf = (text: string) => (text.match(WORD) ?? []).map((word) => stemmer(word));
  const [all, main] = [stemsOf(name), stemsOf(name.split(VARIANT)[0]!)];
  const telling = main.filter((stem) => stem.length > 2 && !/\d/.test(stem) && !VAGUE_NOUNS.has(stem));
  // In "Pixel 9 Pro" no word says what it is, so its first stands in.
  const nouns = new Set(/\d/.test(main.join('')) ? [telling[0], telling.at(-1)] : [telling.at(-1) ?? main.at(-1)]);
  const belongs = (index: number) => all.includes(words[index]?.stem ?? '');

  return words.flatMap(({ stem }, index) => {
    if (!nouns.has(stem)) return [];
    let [first, last] = [index, index];
    while (belongs(first - 1)) first--;
    while (belongs(last + 1)) last++;
    return [{ line, start: words[first]!.start, end: words[last]!.end }];
  });
}

/** The longest run of characters that the text shares with the name; or a short name's last, as 杯 of 马克杯. */
function chineseSpans(text: string, line: Line): Span[] {
  const name = line.name.normalize('NFKC');
  const blanked = text.replace(CHINESE_NOISE, (noise) => ' '.repeat(noise.length));
  let best = { line, start: 0, end: 0 };
  for (let start = 0; start < blanked.length; start++) {
    let end = start;
    while (/\p{sc=Han}/u.test(blanked[end] ?? '') && name.includes(blanked.slice(start, end + 1))) end++;
    const counts = end - start > 1 || (name.length <= 6 && blanked[start] === name.replace(/子$/, '').at(-1));
    if (counts && end - start > best.end - best.start) best = { line, start, end };
  }
  return best.end > 0 ? [best] : [];
}

function countAt(text: string, start: number, end: number): Mention['count'] {
  const before = COUNT_BEFORE.exec(text.slice(Math.max(0, start - 40), start))?.[1];
  const after = /^ ?[x×] ?(\d{1,3})\b/.exec(text.slice(end))?.[1];
  if (before ?? after) return countOf((before ?? after)!);
  return /\p{sc=Han}/u.test(text) ? countIn(text) : undefined;
}

/** A count with no name after it: "two of them", "one is cracked", 坏了两个. */
export function countIn(text: string): Mention['count'] {
  const counts = [...text.matchAll(new RegExp(COUNT_ALONE, 'g'))].map((match) => countOf(match[1] ?? match[2]!));
  return counts.at(-1) ?? (/都|全部/.test(text) ? 'all' : undefined);
}

function countOf(word: string): Mention['count'] {
  if (word === 'all' || word === 'both') return 'all';
  return COUNTS[word] ?? (Number(word) || 'some');
}
