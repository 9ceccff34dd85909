import type { Product, Variant } from '../../../connectors/shops/product.js';
import type { Line } from '../../../connectors/shops/shop.js';
import { without } from '../../../languages/cues.js';
import { distinct } from './targets.js';
import { canName, COLOURS, isGeneric, withoutCommonChinese } from './vocabulary.js';

const SIZES = 'xxs xs s m l xl xxl xxxl'.split(' ');
const SYNONYMS = `small=s medium=m large=l 2xl=xxl 3xl=xxxl gray=grey
  黑=black 白=white 红=red 蓝=blue 绿=green 灰=grey 黄=yellow 粉=pink 紫=purple 棕=brown`;
const SAME = new Map(SYNONYMS.split(/\s+/).map((pair) => pair.split('=') as [string, string]));
/** Words that ask for another variant, and do not say which. */
const VAGUE =
  /^(?:different|(?:bigg|small|larg|long|short|wid|narrow|dark|light)er|big|next|version|style|shade|exchang\w+|[大小])$/;
const STEP = /\b(?:(?:next|one|a) size|size) (up|down|bigger|larger|smaller)\b|(?<![太偏了])([大小])一[码号]/;

/** Words as options are compared: "Large", "l" and "L码" are one. */
const optionWords = (text: string): string[] =>
  (
    text
      .toLowerCase()
      .replace(/\b(?:extra|x)[ -](s|l)(?:mall|arge)\b/g, 'x$1')
      .replace(/(?<=\p{sc=Han})色/gu, '')
      .match(/\p{sc=Han}|\d+(?:\.\d+)?(?:xl)?|[a-z][a-z']*/gu) ?? []
  ).map((word) => SAME.get(word) ?? word);

/** The values that the words name: in full, or failing that by a word that only one of them has. */
function named(values: readonly string[], words: readonly string[]): string[] {
  const holds = (text: readonly string[], value: string) =>
    ` ${text.join(' ')} `.includes(` ${optionWords(value).join(' ')} `);
  const whole = values.filter((value) => holds(words, value));
  if (whole.length > 0)
    return whole.filter((value) => !whole.some((other) => other !== value && holds(optionWords(other), value)));
  const telling = words.filter(
    (word) => canName(word) && values.filter((value) => holds(optionWords(value), word)).length === 1,
  );
  return values.filter((value) => telling.some((word) => optionWords(value).includes(word)));
}

/** The lines whose names have all the words that tell them apart: "the blue one". */
export function linesPicked(text: string, lines: readonly Line[]): Line[] {
  const wordsOf = (line: Line) => optionWords([line.name, ...Object.values(line.options ?? {})].join(' '));
  const words = optionWords(text).filter((word) => (canName(word) && !isGeneric(word)) || SIZES.includes(word));
  return words.length > 0 ? lines.filter((line) => words.every((word) => wordsOf(line).includes(word))) : [];
}

/** `same` is words that ask for no other variant, `unsaid` words that pick none for sure, and `other` another product. */
export type Choice = Variant | 'same' | 'unsaid' | 'other';

/** What `wanted` picks in the place of a line. Options that it does not name stay. `around` is what else is said of the line. */
export function variantWanted(wanted: string, around: string, line: Line, product?: Product): Choice {
  const own = product?.variants.find(({ id }) => id === line.variantId);
  const variants = product?.variants ?? [];
  const [words, others] = [wanted, around].map((text) => optionWords(without('reasons', text))) as [string[], string[]];
  const step = STEP.exec(wanted);
  const known = new Set(
    optionWords(
      [line.name, product?.title, ...variants.flatMap(({ options }) => Object.entries(options).flat())].join(' '),
    ),
  );
  const isKnown = (word: string) => known.has(word) || known.has(word.replace(/s$/, '')) || known.has(`${word}s`);
  const strange = words.filter((word) => {
    const isName = /\p{sc=Han}/u.test(word)
      ? withoutCommonChinese(wanted).includes(word)
      : canName(word) && !isGeneric(word);
    return (
      (isName || SIZES.includes(word) || COLOURS.has(word) || /^\d{1,3}(?:\.\d)?$/.test(word)) &&
      !isKnown(word) &&
      !(step && VAGUE.test(word))
    );
  });
  if (strange.some((word) => canName(word) && !VAGUE.test(word) && !COLOURS.has(word) && !SIZES.includes(word)))
    return 'other';
  if (strange.length > 0 || /\b(?:not|no|but|or|any|without)\b|[不或]/.test(wanted)) return 'unsaid';

  const options = { ...own?.options };
  const used: string[] = [];
  for (const [name, had] of Object.entries(options)) {
    const values = distinct(variants.flatMap((variant) => variant.options[name] ?? []));
    const all = named(values, words);
    // "Medium" may be a size or a firmness.
    const keys = all.map((value) => optionWords(value).join());
    if (all.length > 1 || keys.some((key) => used.includes(key))) return 'unsaid';
    used.push(...keys);
    const picked = all.filter((value) => value !== had);
    if (step && picked.length === 0 && /size|waist|尺/i.test(name))
      picked.push(beside(had, values, /up|gg|rg|大/.test(step[0]) ? 1 : -1));
    const rivals = named(values, others).filter((value) => value !== had && value !== picked[0]);
    if (rivals.length > 0 && words.length > 0) return 'unsaid';
    options[name] = picked[0] ?? had;
  }
  const [only, ...more] = variants.filter((variant) =>
    Object.keys(options).every((name) => variant.options[name] === options[name]),
  );
  if (!own || only === own) return step || /\b(?:size|colou?r)\b(?<!same \w+)|[码色]/.test(wanted) ? 'unsaid' : 'same';
  // A colour or a size that the catalogue does not have was asked for too.
  const unmet = others.some((word) => (COLOURS.has(word) || SIZES.includes(word)) && !known.has(word));
  return only && more.length === 0 && !unmet ? only : 'unsaid';
}

/** The next size up or down. No size, where they have no plain order. */
function beside(had: string, values: readonly string[], step: number): string {
  const rank = (value: string) => Number(value) || SIZES.indexOf(optionWords(value).join()) + 1;
  const ladder = values.every(rank) ? values.toSorted((a, b) => rank(a) - rank(b)) : [];
  return ladder[ladder.indexOf(had) + step] ?? '';
}
