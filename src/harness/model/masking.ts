import { numbersIn } from './masking-numbers.js';
import { postcodeAfter, postcodesIn } from './masking-postcodes.js';
import { merged, spansOf } from './masking-spans.js';
import type { Kind, Span } from './masking-spans.js';
import { streetsIn, withUnit } from './masking-streets.js';
import { finderOf } from './masking-terms.js';

const LETTERS = String.raw`\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}`;
const EMAIL = new RegExp(
  String.raw`(?:[${LETTERS}.+%'-]{1,64}|\p{sc=Han}{1,6})[@＠][${LETTERS}-]{1,63}(?:[.．][${LETTERS}-]{1,63}){1,5}`,
  'gu',
);

/** Prompts are JSON. An escape is no part of what stands beside it: the `n` of `\n` does not begin an address. */
const JSON_ESCAPE = /\\(?:["\\nrtbf]|u[\da-f]{4})/g;
const withoutEscapes = (text: string) =>
  text.replace(JSON_ESCAPE, (escape) => (/[nrt]/.test(escape) ? '\n' : '\0').repeat(escape.length));

/** Swaps personal data for tokens such as `[EMAIL_1]`, and back. One instance serves one exchange with a model. */
export class Mask {
  private readonly tokens = new Map<string, string>();
  private readonly termsIn;

  constructor(terms: readonly string[]) {
    this.termsIn = finderOf(terms);
  }

  hide(text: string): string {
    const spans = this.personalIn(withoutEscapes(text));
    const pieces = spans.map(
      ({ kind, start, end }, index) =>
        text.slice(spans[index - 1]?.end ?? 0, start) + this.tokenOf(kind, text.slice(start, end)),
    );
    return pieces.join('') + text.slice(spans.at(-1)?.end ?? 0);
  }

  /** No value holds a quote or a backslash, so it fits into a JSON string as it is. */
  restore(text: string): string {
    const values = new Map([...this.tokens].map(([value, token]) => [token, value]));
    return text.replace(/\[[A-Z]+_\d+\]/g, (token) => values.get(token) ?? token);
  }

  private personalIn(text: string): Span[] {
    const terms = this.termsIn(text);
    const streets = merged([...streetsIn(text), ...terms.filter(({ kind }) => kind === 'ADDRESS')]).map((street) =>
      withUnit(text, street),
    );
    const postcodes = [...postcodesIn(text), ...streets.flatMap((street) => postcodeAfter(text, street) ?? [])];
    const known = merged([...spansOf('EMAIL', EMAIL, text), ...streets, ...postcodes, ...terms]);
    // A house number and the postal code after it are not one long number.
    const numbers = numbersIn(text).filter(isBeyond(known, text));
    return merged([...known, ...numbers]);
  }

  private tokenOf(kind: Kind, value: string): string {
    const token = this.tokens.get(value) ?? `[${kind}_${this.tokens.size + 1}]`;
    this.tokens.set(value, token);
    return token;
  }
}

/** Whether a span has a digit that none of `spans` hides. */
function isBeyond(spans: readonly Span[], text: string): (span: Span) => boolean {
  const hidden = new Uint8Array(text.length);
  for (const { start, end } of spans) hidden.fill(1, start, end);
  return ({ start, end }) =>
    [...text.slice(start, end).matchAll(/\p{Nd}/gu)].some(({ index }) => !hidden[start + index]);
}
