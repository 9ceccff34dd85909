import { folded } from '../../../platform/text.js';

const essenceOf = (text: string) =>
  folded(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
const tokensOf = (text: string) =>
  folded(text)
    .toLowerCase()
    .match(/\p{sc=Han}|(?:(?!\p{sc=Han})\p{L})+|\p{N}+/gu) ?? [];

/** Some of what a customer has written, to hold a model's quotes against. */
export class TheirWords {
  private readonly essence: string;
  private readonly tokens: ReadonlySet<string>;

  constructor(private readonly texts: readonly string[]) {
    this.essence = texts.map(essenceOf).join('');
    this.tokens = new Set(texts.flatMap(tokensOf));
  }

  /** Letter case, spaces and punctuation aside. A quote may leave words out, where it says so with dots. */
  has(quote: string): boolean {
    const pieces = quote
      .split(/…|\.{3}/)
      .map(essenceOf)
      .filter(Boolean);
    if (pieces.length === 0) return quote.trim() !== '' && this.texts.some((text) => text.includes(quote.trim()));
    return pieces.every((piece) => this.essence.includes(piece));
  }

  /** Whether each word and number of a text stands somewhere in them. */
  hasAllOf(text: string): boolean {
    return tokensOf(text).every((token) => this.tokens.has(token));
  }
}
