import path from 'node:path';
import { z } from 'zod';
import { clip } from '../platform/text.js';

const LONGEST_PASSAGE = 900;
/** Each passage repeats its title and heading. A longer one is text, as after a heading that was never closed. */
const LONGEST_HEADING = 300;

/** A part of an article that can stand as an answer: one section, or some paragraphs of a long one. */
export const passage = z.object({
  /** The article's path in the folder, and the passage's place in it: `returns.md#2`. */
  id: z.string(),
  title: z.string(),
  /** The section's heading, where it has one of its own. */
  heading: z.string(),
  text: z.string(),
});
export type Passage = z.output<typeof passage>;

export const articleOf = ({ id }: Pick<Passage, 'id'>): string => id.slice(0, id.lastIndexOf('#'));

/** A paragraph, a list or a table as plain text; or, with a `depth`, a heading. */
export interface Block {
  readonly text: string;
  readonly depth?: number;
}

/** An article, whatever its format was. */
export interface Outline {
  /** Default: the first top heading, or else the file's name. */
  readonly title?: string;
  readonly blocks: readonly Block[];
}

const isHeading = ({ depth, text }: Block) => depth !== undefined && text.length <= LONGEST_HEADING;

export function splitIntoPassages(name: string, { title: stated, blocks }: Outline): Passage[] {
  const opening = blocks.find((block) => block.depth === 1 && isHeading(block));
  const title =
    clip(stated ?? '', LONGEST_HEADING) ||
    opening?.text ||
    path.basename(name).replace(/\..*/, '').replace(/[-_]/g, ' ');

  const parts: { heading: string; text: string }[] = [];
  let heading = '';
  let open: (typeof parts)[number] | undefined;
  let announces = false;
  for (const block of blocks) {
    const { text } = block;
    if (isHeading(block)) [heading, open] = [block === opening ? '' : text, undefined];
    else if (!text) continue;
    else if (open && (open.text.length + text.length < LONGEST_PASSAGE || announces)) open.text += `\n\n${text}`;
    else parts.push((open = { heading, text }));
    // A line that ends in a colon is no answer without the list or table that follows it.
    announces = /[:：]$/.test(text);
  }
  return parts.map((part, index) => ({ id: `${name}#${index + 1}`, title, ...part }));
}
