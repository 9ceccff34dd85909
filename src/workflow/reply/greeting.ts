import { LANGUAGES } from '../../languages/languages.js';

const TITLE = /^(?:mrs?|ms|mx|miss|dr|prof|rev|sir|sra?|srta|herr|frau|mme|mlle)\.?$/i;
const SUFFIX = /^(?:jr|sr|ii|iii|iv|esq|phd|md)\.?$/i;
const COMPANY = /\b(?:inc|llc|llp|ltd|gmbh|co|team|support|sales|info|admin|customer|guest|user|visitor|unknown)\b/i;
const NAME = /^\p{L}[\p{L}\p{M}'’-]+$/u;

/** The given name, or the whole where the language has it so. Nothing, where that cannot be told. */
export function nameToGreet(written: string | undefined, language: string): string | undefined {
  const name = written?.trim() ?? '';
  if (!/^[\p{L}\p{M}'’., -]{2,60}$/u.test(name) || /\.\p{Ll}/u.test(name) || COMPANY.test(name)) return undefined;
  if (LANGUAGES.get(language)?.greetsWholeName) return /[.,]/.test(name) ? undefined : name;

  const parts = name.split(/ *, */).filter((part) => !SUFFIX.test(part));
  const words = parts.length > 2 ? [] : (parts.at(-1)?.split(/ +/) ?? []);
  const untitled = words.filter((word) => !TITLE.test(word));
  const [first = ''] = untitled;
  // After a title, a name that stands alone is the surname. So is one in capitals before another that is not.
  const isSurname =
    (parts.length === 1 && untitled.length === 1 && words.length > 1) ||
    (/^\p{Lu}{3,}$/u.test(first) && /\p{Ll}/u.test(untitled.join('')));
  // A handle, or a name in a script that puts the surname first and no space after it.
  const isHandle = words.length === 1 && /^[\p{Ll}\p{sc=Han}\p{sc=Hangul}]/u.test(first);
  return NAME.test(first) && !isSurname && !isHandle ? first : undefined;
}
