import { excerpt } from '../harness/model/tokens.js';
import type { CallContext } from '../platform/call-context.js';
import type { Reading } from './understand/reading.js';

/** With the instructions and the facts, this fits the smallest context that a local server gives by default. */
const MESSAGE_TOKENS = 1000;

/** The customer's words as a model gets them. The rules have read all of them. */
export const messageForPrompt = ({ text }: Pick<Reading, 'text'>): string => excerpt(text, MESSAGE_TOKENS);

/** A name whole, and each part of it. */
export function nameTerms(name = ''): string[] {
  return [...new Set([name.trim(), ...name.split(/[\s,"\\]+/)])].filter((term) => /^[^"\\\p{Cc}]+$/u.test(term));
}

/** The parts of an address that point at a door. A town or a country alone does not. */
export function addressTerms(address: unknown): string[] {
  if (typeof address === 'object' && address !== null) return Object.values(address).flatMap(addressTerms);
  const parts = typeof address === 'string' ? address.split(/[,，"\\\p{Cc}]/u).map((part) => part.trim()) : [];
  return parts.filter((part) => part.length > 5 && /\p{L}/u.test(part) && /\d|\p{sc=Han}/u.test(part));
}

/** The context, masking also what has been learned since the run began. */
export function alsoMasking<Context extends CallContext>(context: Context, terms: readonly string[]): Context {
  return { ...context, maskTerms: [...context.maskTerms, ...terms] };
}
