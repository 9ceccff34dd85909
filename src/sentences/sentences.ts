import { ANSWERS } from './english/answers.js';
import { ENGINE } from './english/engine.js';
import { HAND_OFFS } from './english/hand-offs.js';
import { NOTES } from './english/notes.js';
import { REFUSALS } from './english/refusals.js';
import { WARNINGS } from './english/warnings.js';

/**
 * Each sentence for staff, by its code. A hole is `{kind}` or `{name:kind}`. Only the English is stored and passed on,
 * and `recognise` reads the code and the values back from it, so a stored sentence that is reworded here stays English.
 * The dashboard is built with this file too, which therefore imports nothing from outside its folder.
 */
export const SENTENCES = { ...WARNINGS, ...HAND_OFFS, ...NOTES, ...REFUSALS, ...ANSWERS, ...ENGINE };
export type Code = keyof typeof SENTENCES;

export const HOLE = /\{(\w+)(?::(\w+))?\}/g;

export const holesOf = (template: string) =>
  [...template.matchAll(HOLE)].map(([, name, kind]) => ({ name: name!, kind: kind ?? name! }));

export interface Money {
  readonly amount: number;
  readonly currency: string;
  readonly minorDigits: number;
}

export interface Deed {
  /** A type of action, or the name of a shop's own tool. */
  readonly type: string;
  readonly order: string;
  readonly money?: Money;
  readonly due?: Money;
  /** Its lines, or a tool's arguments. */
  readonly items?: string;
}

/** A known sentence, or a stretch of text that is to be shown as it is. */
export type Part =
  { readonly code: Code; readonly values: Readonly<Record<string, Value>> } | { readonly text: string };

export type Value =
  | string
  | { readonly money: Money }
  | { readonly terms: readonly string[] }
  | { readonly actions: readonly Deed[] }
  | { readonly clauses: readonly (readonly Part[])[] };

type Hole<Inner> = Inner extends `{${infer Rest}`
  ? Hole<Rest>
  : Inner extends `${infer Name}:${infer Kind}`
    ? Record<Name, Given<Kind>>
    : Record<Inner & string, Given<Inner>>;
type Given<Kind> = Kind extends 'count' ? number : Kind extends 'said' ? string | null : string;
type Values<Template> = Template extends `${string}{${infer Inner}}${infer Rest}`
  ? Hole<Inner> & Values<Rest>
  : unknown;
type Arguments<Template> = Template extends `${string}{${string}` ? [values: Values<Template>] : [];

export function inEnglish<C extends Code>(code: C, ...[values]: Arguments<(typeof SENTENCES)[C]>): string {
  return SENTENCES[code].replace(HOLE, (_, name: string) => String((values as Record<string, unknown>)[name]));
}
