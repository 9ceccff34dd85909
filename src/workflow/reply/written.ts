import { z } from 'zod';
import { working } from './workings.js';

/** An answer that may leave out the fields of `blank`, though a server that enforces schemas is asked for them all. */
export const filledFrom = <Schema extends z.ZodType>(blank: object, schema: Schema) =>
  z.preprocess((given) => (typeof given === 'object' ? { ...blank, ...given } : given), schema);

const BLANK = { used: [], workings: [], unanswered: [], translations: [] };

/** What the writer hands in. The descriptions are for a shop whose own prompt does not name a field. */
export const written = filledFrom(
  BLANK,
  z.strictObject({
    used: z.array(z.string()).describe('The ids of the sources that the body draws on.'),
    workings: z.array(working).describe('For each total, difference or deadline that no source gives.'),
    unanswered: z.array(z.string()).describe('Questions that the sources do not settle. They go to a colleague.'),
    translations: z
      .array(z.strictObject({ placeholder: z.string(), text: z.string() }))
      .describe('If translate is true, the translation of each statement whose placeholder is in the body.'),
    body: z.string(),
  }),
);
export type Written = z.output<typeof written>;

export const onlyBody = (body: string): Written => ({ ...BLANK, body });
