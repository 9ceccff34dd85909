import { z } from 'zod';
import { handOff } from '../../tickets/hand-off.js';
import { intent, problem, wish } from '../../tickets/wishes.js';

/** Something in the text that may be an order number or a tracking number. Only the shop can tell. */
export const quotedNumber = z.object({
  value: z.string(),
  /** What the customer called it, if anything. */
  called: z.enum(['order', 'parcel', 'nothing']),
});
export type QuotedNumber = z.output<typeof quotedNumber>;

/** A part of a sentence, and what it says by itself. */
export const clause = z.object({
  /** As `plainWords` gives it. */
  text: z.string(),
  /** Counts from 0, which is the subject line. */
  message: z.int(),
  sentence: z.int(),
  /** The mark or word that joins it to the clause before. */
  joiner: z.string(),
  wishes: z.array(wish),
  problem,
  /** Wishes that it says the customer does not have. */
  declines: z.array(wish),
  /** Whether it says that what it names is fine, or is to be left out. */
  keeps: z.boolean(),
  /** Whether it gives a reason not to take damage as a claim: "I dropped it", "I might return it". */
  hedged: z.boolean().optional(),
  numbers: z.array(quotedNumber),
});
export type Clause = z.output<typeof clause>;

export const SUBJECT_LINE = 0;

/** What the customer's words say, before anything is looked up. */
export const reading = z.object({
  language: z.string(),
  /** Their own new words, without quoted mail. */
  text: z.string(),
  /** Whether more of their words may stand below a quote, where they were not read. */
  unread: z.boolean().optional(),
  /** The main one first. */
  intents: z.array(intent),
  clauses: z.array(clause),
  /** For the knowledge base. */
  questions: z.array(z.string()),
  /** Numbers in the subject or in quoted mail, for when the text has none. */
  hints: z.array(quotedNumber),
  /** A message that asks for nothing. */
  aside: z.enum(['thanks', 'greeting', 'attachment', 'withdrawal']).nullable(),
  /** Why a person must take it at once. */
  handOff: handOff.nullable(),
  /** Whether it goes on with the request about which our last reply asked a question. */
  continues: z.boolean(),
  /** False where the intent is only a guess from the topic. A model is then asked, if there is one. */
  sure: z.boolean(),
});
export type Reading = z.output<typeof reading>;
