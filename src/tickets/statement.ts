import { z } from 'zod';

/** A value in a draft, as it is written there, and where it comes from. */
export const fact = z.object({ name: z.string(), value: z.string(), source: z.string() });
export type Fact = z.output<typeof fact>;

/** Something that the reply must say, worded by a template. */
export const statement = z.object({
  text: z.string(),
  /** The same with no apology, for a reply that has made one already. */
  plain: z.string().optional(),
  facts: z.array(fact),
  /** Whether a model must leave it as it is. That goes for whatever announces an action or a hand-off. */
  verbatim: z.boolean(),
  /** It only quotes a source. A model answers the question from that, and need not repeat it. */
  background: z.boolean().optional(),
});
export type Statement = z.output<typeof statement>;
