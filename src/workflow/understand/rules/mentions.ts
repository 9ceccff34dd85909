import { stemmer } from 'stemmer';
import type { Line } from '../../../connectors/shops/shop.js';
import { countAround } from './counts.js';
import type { CountedName } from './counts.js';
import { plainWords } from './spelling.js';
import { canName, COLOURS, FIXED_PARTS, isGeneric, isIn, withoutCommonChinese } from './vocabulary.js';

/** A place where a text names something on an order. */
export interface Mention extends CountedName {
  /** More than one where the words fit several lines. */
  readonly lines: readonly Line[];
  readonly plural: boolean;
  /** The words around it make it another product, or a part: "floor lamp" or "lamp shade" for a desk lamp. */
  readonly doubtful: boolean;
  readonly start: number;
  readonly end: number;
}

interface Word {
  readonly text: string;
  readonly stem: string;
  readonly start: number;
  readonly end: number;
}

type Span = Pick<Mention, 'start' | 'end' | 'doubtful'> & { readonly line: Line };

/** A line's name, taken apart. */
interface Name {
  readonly text: string;
  readonly stems: ReadonlySet<string>;
  /** The stems that say what kind of thing it is. */
  readonly nouns: ReadonlySet<string | undefined>;
  /** The stems that say which of that kind. */
  readonly modifiers: readonly string[];
}

const WORD = /[\p{sc=Latin}\d]+/gu;
const HAN = /\p{sc=Han}/u;
/** Where a product's name ends and its variant or description begins. */
const VARIANT = /\s[-–|/]\s|[,(（[]|\s(?:with|for|in)\s/;
const PACK = /\b(?:set|pack|kit|pair|pcs|pieces)\b/;
const VAGUE = new Set('set kit pack bundl box pair pro max mini plu the and new piec'.split(' '));

const wordsOf = (text: string): Word[] =>
  [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    text: word,
    stem: stemmer(word),
    start: index,
    end: index + word.length,
  }));

const names = new WeakMap<Line, Name>();

function nameOf(line: Line): Name {
  const known = names.get(line);
  if (known) return known;
  const text = plainWords(line.name.normalize('NFKC'));
  const words = wordsOf(text.split(VARIANT)[0]!);
  const main = words.map(({ stem }) => stem);
  const telling = main.filter((stem) => stem.length > 2 && !/\d/.test(stem) && !VAGUE.has(stem));
  // "Smartwatch" for "Smart Watch", "ereader" for "E-Reader".
  const joined = stemmer(words.slice(-2).reduce((all, word) => all + word.text, ''));
  const described = [text, ...Object.values(line.options ?? {})].join(' ').toLowerCase();
  const name = {
    text,
    stems: new Set([joined, ...wordsOf(described).map(({ stem }) => stem)]),
    nouns: new Set([joined, telling.at(-1) ?? main.at(-1)]),
    modifiers: telling.slice(0, -1),
  };
  names.set(line, name);
  return name;
}

/** The lines that a clause names. A whole name beats a part of one, and each word serves one mention. */
export function mentionsIn(text: string, lines: readonly Line[]): Mention[] {
  const words = wordsOf(text);
  const uncommon = HAN.test(text) ? withoutCommonChinese(text) : '';
  const spans = lines
    .flatMap((line) => [...latinSpans(text, words, line), ...chineseSpans(text, uncommon, line)])
    .toSorted((a, b) => b.end - b.start - (a.end - a.start));

  const taken = new Uint8Array(text.length);
  const mentions: Mention[] = [];
  for (const { start, end } of spans) {
    if (taken.subarray(start, end).includes(1)) continue;
    taken.fill(1, start, end);
    const fitting = spans.filter((span) => span.start === start && span.end === end);
    const certain = fitting.filter((span) => !span.doubtful);
    const named = text.slice(start, end);
    const meant = [...new Set((certain.length > 0 ? certain : fitting).map((span) => span.line))];
    // "Sunglasses" is no plural of anything; "mugs" is, where the line is called "mug".
    const plural = named.endsWith('s') && !meant.every((line) => nameOf(line).text.includes(named));
    const counted = countAround(text, start, end);
    const ofPack = typeof counted.count === 'number' && !PACK.test(named) && PACK.test(nameOf(meant[0]!).text);
    const partitive = counted.partitive || ofPack;
    mentions.push({ ...counted, lines: meant, plural, partitive, doubtful: certain.length === 0, start, end });
    if (mentions.length > lines.length + 10) break;
  }
  return mentions.toSorted((a, b) => a.start - b.start);
}

export const withoutMentions = (
  text: string,
  mentions: readonly Pick<Mention, 'start' | 'end'>[],
  mark = ' ',
): string => mentions.reduceRight((rest, { start, end }) => rest.slice(0, start) + mark + rest.slice(end), text);

/** Runs of the name's words that hold the noun that says what the thing is. */
function latinSpans(text: string, words: readonly Word[], line: Line): Span[] {
  const { stems, nouns, modifiers } = nameOf(line);
  const spans: Span[] = [];
  for (let first = 0; first < words.length; first++) {
    if (!stems.has(words[first]!.stem)) continue;
    let last = first;
    while (stems.has(words[last + 1]?.stem ?? '')) last++;
    const run = words.slice(first, last + 1);
    const [before, after] = [words[first - 1], words[last + 1]];
    first = last;
    if (!run.some(({ stem }) => nouns.has(stem))) continue;

    // A name's own "with" or "for" is no part of the mention when it stands at an end of it.
    const named = run.filter((word) => !/^(?:the|with|for|in|of|and|a)$/.test(word.text));
    const [start, end] = [named[0]?.start ?? run[0]!.start, named.at(-1)?.end ?? run.at(-1)!.end];
    const adjoins = (word: Word | undefined): word is Word =>
      word !== undefined && /^[ -]$/.test(text.slice(Math.min(word.end, end), Math.max(word.start, start)));
    const partial = modifiers.some((stem) => !run.some((word) => word.stem === stem));
    const otherKind =
      adjoins(before) &&
      (COLOURS.has(before.text)
        ? [...stems].some((stem) => COLOURS.has(stem))
        : partial && canName(before.text) && !isGeneric(before.text));
    const half = adjoins(before) && /^(?:left|right|spare)$/.test(before.text);
    const part = adjoins(after) && canName(after.text) && !isGeneric(after.text) && !isIn(FIXED_PARTS, after.text);
    spans.push({ line, start, end, doubtful: otherKind || half || part });
  }
  return spans;
}

/**
 * The longest run of characters that the text shares with the name; or a short name's last, as 杯 of 马克杯.
 * `uncommon` is the text without its common words, which a long name can hold by chance.
 */
function chineseSpans(text: string, uncommon: string, line: Line): Span[] {
  const name = nameOf(line).text;
  if (!uncommon || !HAN.test(name)) return [];
  const isUncommon = (index: number) => HAN.test(uncommon[index] ?? '');
  const noun = name.length <= 6 ? name.replace(/子$/, '').at(-1) : undefined;
  let [start, end] = [0, 0];
  for (let from = 0; from < text.length; from++) {
    let to = from;
    while (to < text.length && name.includes(text.slice(from, to + 1)) && HAN.test(text[to]!)) to++;
    if (to - from <= end - start) continue;
    const telling = to - from > 2 || to - from === name.length || HAN.test(uncommon.slice(from, to));
    if (telling && (to - from > 1 || text[from] === noun)) [start, end] = [from, to];
  }
  if (end === 0) return [];
  if (text[end] === '子') end++;
  const otherKind = !text.slice(start, end).includes(name) && isUncommon(start - 1) && text[start - 1] !== '色';
  if (otherKind && end - start === 1) return [];
  // 手机 is not what a line called 手机壳 sells.
  const named = text.slice(start, end);
  const accessory = /^[壳套膜罩盒包袋线架垫带芯盖]/.test(name.slice(name.indexOf(named) + named.length));
  const next = text[end] === '的' ? end + 1 : end;
  const part = isUncommon(next) && !/^(?:屏幕?|把手|手柄|拉链|底部|表面|外壳|边缘)/.test(text.slice(next));
  return [{ line, start, end, doubtful: otherKind || accessory || part }];
}
