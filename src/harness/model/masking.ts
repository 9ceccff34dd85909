import { escapeRegExp } from '../../platform/text.js';

/** Where kinds overlap, the earlier one wins. */
const PATTERNS = {
  EMAIL: /[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}/g,
  /** Phone, card and ID numbers alike: a long run of digits, however it is grouped, that is not a date. */
  NUMBER: /(?<![A-Za-z\d])(?!\d{4}-\d\d-\d\d(?!\d))\+?\(?\p{Nd}(?:[ ().-]{0,2}\p{Nd}){6,24}X?/gu,
};

/** Swaps personal data for tokens such as `[EMAIL_1]`, and back. One instance serves one exchange with a model. */
export class Mask {
  private readonly tokens = new Map<string, string>();
  private readonly patterns: [kind: string, pattern: RegExp][] = Object.entries(PATTERNS);

  constructor(terms: readonly string[]) {
    const longestFirst = terms.filter((term) => term.length > 1).toSorted((a, b) => b.length - a.length);
    const anyTerm = longestFirst.map(escapeRegExp).join('|');
    // Chinese has no spaces between words, so only Latin letters on either side make a term part of a longer word.
    const wholeWord = `(?:(?<!\\p{sc=Latin})|(?<=\\\\[nrt])|(?!\\p{sc=Latin}))(?:${anyTerm})(?:(?!\\p{sc=Latin})|(?<!\\p{sc=Latin}))`;
    if (anyTerm) this.patterns.push(['NAME', new RegExp(wholeWord, 'giu')]);
  }

  hide(text: string): string {
    return this.patterns.reduce((each, [kind, pattern]) => each.replace(pattern, (v) => this.tokenOf(kind, v)), text);
  }

  /** `escape` fits each value to where it stands, such as inside a JSON string. */
  restore(text: string, escape = (value: string) => value): string {
    const values = new Map([...this.tokens].map(([value, token]) => [token, escape(value)]));
    return text.replace(/\[[A-Z]+_\d+\]/g, (token) => values.get(token) ?? token);
  }

  private tokenOf(kind: string, value: string): string {
    const token = this.tokens.get(value) ?? `[${kind}_${this.tokens.size + 1}]`;
    this.tokens.set(value, token);
    return token;
  }
}
