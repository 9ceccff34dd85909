import { z } from 'zod';

/** A value in a draft, as it is written there, and where it comes from. */
export const fact = z.object({ name: z.string(), value: z.string(), source: z.string() });
export type Fact = z.output<typeof fact>;

/** Something that the reply must say, worded by a template. */
export const statement = z.object({
  text: z.string(),
  facts: z.array(fact),
  /** Whether a model must leave it as it is. That goes for whatever announces an action or a hand-off. */
  verbatim: z.boolean(),
});
export type Statement = z.output<typeof statement>;
