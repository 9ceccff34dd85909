import type { Problem, Wish } from '../tickets/wishes.js';

/** The phrases of one language. They are tried on text as `plainWords` gives it. */
export interface Lexicon {
  /** Those of `cancel`, `refund` and `return` move money, so they match a request and never the mere word. */
  readonly wishes: Partial<Record<Wish, RegExp>>;
  readonly declines: Partial<Record<Wish, RegExp>>;
  readonly problems: Record<Exclude<Problem, 'none'>, RegExp>;
  /** By the reason for the hand-off. */
  readonly urgent: Record<'safety' | 'legal_threat' | 'chargeback' | 'asked_for_person', RegExp>;
  /** An urgent word that reports nothing: it is asked about, denied, or said of something else. */
  readonly harmless: RegExp;
  /** Signs of a sales pitch, a scam or an automatic reply. */
  readonly unsolicited: RegExp;
  /** Signs that the writer is a customer. */
  readonly bought: RegExp;
  /** Phrases that hold a cue's word in another sense. They are taken out first. */
  readonly falseFriends: RegExp;
  /** Money back, but not the price of goods: postage, a difference, a second charge. */
  readonly adjusts: RegExp;
  /** Cancelling, refunding or returning, whether asked for or not. */
  readonly acts: RegExp;
  /** Damage that is reported, but not as a claim. */
  readonly hedges: RegExp;
  readonly keeps: RegExp;
  /** Takes back all that was asked before. */
  readonly withdraws: RegExp;
  /** Takes it back when said as an afterthought. Beside the request, it is only a reason. */
  readonly relents: RegExp;
  /** An afterthought that takes it back only if nothing follows: "wait", but not "wait, it is the mug". */
  readonly wavers: RegExp;
  /** Puts right an order number, an item or a wish given before. */
  readonly corrects: RegExp;
  /** Adds to what was said before. */
  readonly adds: RegExp;
  /** What follows is supposed, reported or long past. It is no request, and no fault of this order. */
  readonly conditional: RegExp;
  /** A condition that the record settles, and the words that open its other branch. */
  readonly unlessShipped: RegExp;
  readonly ifShipped: RegExp;
  /** Leads from an item to what is wanted in its place. */
  readonly inPlace: RegExp;
  /** An option's word that picks nothing: "too small". */
  readonly reasons: RegExp;
  readonly lacksUnit: RegExp;
  readonly agrees: RegExp;
  /** Asks for something, whatever it is. */
  readonly requests: RegExp;
  /** Sets a condition on a request, or a second choice. */
  readonly qualifies: RegExp;
  /** Has the form of a request or a condition, and needs no more than the request beside it. */
  readonly routine: RegExp;
  /** Presses for news of a parcel, which the status gives. */
  readonly chases: RegExp;
  readonly passOn: Record<'invoice' | 'subscription' | 'account' | 'price', RegExp>;
  /** Asks for information about an action, not for the action. */
  readonly enquires: RegExp;
  /** A question about the shop's rules, as against a request under them. */
  readonly general: RegExp;
  /** Points at something that the customer has bought. */
  readonly particular: RegExp;
  readonly question: RegExp;
  readonly complains: RegExp;
  /** Anger, which is a complaint only when nothing is asked for. */
  readonly upset: RegExp;
  readonly thanks: RegExp;
  /** Greetings, sign-offs and the like. */
  readonly courtesy: RegExp;
}

/** What a message may be about when no wish is found in it. A topic labels a ticket, and never leads to an action. */
export type Topics = Record<'rules' | 'refund' | 'logistics' | 'complaint' | 'other' | 'faq', RegExp>;

/** Any of the phrases, each as whole words. A word is at most 40 letters, or an endless one would be scanned many times. */
export function anyWords(...phrases: string[]): RegExp {
  const bounded = phrases.join('|').replaceAll('\\w*', '\\w{0,40}').replaceAll('\\w+', '\\w{1,40}');
  return new RegExp(`(?<![a-z'])(?:${bounded})(?![a-z])`);
}

export const anyOf = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'));

/** Up to `n` words in between. */
export const gap = (n: number): string => `(?: [^ ]+){0,${n}}`;
