import type { Problem, Wish } from '../reading.js';

/** The phrases of one language. They are tried on text in lower case, with plain apostrophes and half-width marks. */
export interface Lexicon {
  readonly wishes: Record<Wish, RegExp>;
  readonly declines: Partial<Record<Wish, RegExp>>;
  readonly problems: Record<Exclude<Problem, 'none'>, RegExp>;
  /** By the reason for the hand-off. */
  readonly urgent: Record<'safety' | 'legal_threat' | 'chargeback' | 'asked_for_person', RegExp>;
  /** Phrases that hold a cue's word in another sense. They are taken out first. */
  readonly falseFriends: RegExp;
  readonly keeps: RegExp;
  /** Takes back all that was asked before. */
  readonly withdraws: RegExp;
  /** Puts right an order number or an item given before. */
  readonly corrects: RegExp;
  /** A sentence about what may happen. Its wishes are not requests. */
  readonly conditional: RegExp;
  /** A sentence about the shop's rules, as against a request under them. */
  readonly general: RegExp;
  readonly question: RegExp;
  readonly complains: RegExp;
  /** Anger, which is a complaint only when nothing is asked for. */
  readonly upset: RegExp;
  readonly thanks: RegExp;
  /** Greetings, sign-offs and the like. */
  readonly courtesy: RegExp;
}

/** Any of the phrases, each as whole words. */
export const anyWords = (...phrases: string[]): RegExp =>
  new RegExp(`(?<![a-z'])(?:${phrases.join('|')})(?![a-z])`, 'u');

export const anyOf = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'u');
