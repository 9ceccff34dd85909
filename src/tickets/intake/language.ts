import { eld } from 'eld/extrasmall';

/** The languages that the rules and templates cover. */
export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

export const isSupported = (language: string): language is Language => LANGUAGES.some((each) => each === language);

/** By how much another language must beat English: a short or misspelt English text scores well as many. */
const MARGIN = 0.2;

/** The BCP 47 tag of a text's language. Nothing where the text is too slight to tell, such as a bare number. */
export function languageOf(text: string): string | undefined {
  const prose = text.replace(/\S{0,64}[@/]\S+|[\w-]{0,40}\d[\w-]*/g, ' ');
  const count = (pattern: RegExp) => prose.match(pattern)?.length ?? 0;
  const han = count(/\p{sc=Han}/gu);
  const words = count(/\p{sc=Latin}+/gu);
  if (count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu) * 5 > han) return 'ja';
  if (han > words) return 'zh';
  const otherScript = count(/(?![\p{sc=Latin}\p{sc=Han}])\p{L}/gu) > words * 2;
  if (words < 3 && !otherScript) return undefined;

  const result = eld.detect(prose);
  const scores = result.getScores();
  const clear = result.isReliable() && (scores[result.language] ?? 0) - (scores.en ?? 0) > MARGIN;
  return clear || otherScript ? result.language || 'und' : 'en';
}
