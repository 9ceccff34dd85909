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
  /** The heading is only a line in bold. With no text below it, it is text itself. */
  readonly bold?: boolean;
}

/** An article, whatever its format was. */
export interface Outline {
  /** Default: the first top heading, or else the file's name. */
  readonly title?: string;
  readonly blocks: readonly Block[];
}

const LONGEST_BOLD_HEADING = 80;

/** Whether a line in bold stands for a heading. A sentence is only stressed. */
export const readsAsHeading = (line: string): boolean =>
  /[?？]$/.test(line) || (line.length <= LONGEST_BOLD_HEADING && /\p{L}/u.test(line) && !/[.!,;。！，；]$/.test(line));

const isHeading = ({ depth, text }: Block) => depth !== undefined && text.length <= LONGEST_HEADING;

const isEmpty = (next: Block | undefined) => !next || isHeading(next);

export function splitIntoPassages(name: string, { title: stated, blocks: all }: Outline): Passage[] {
  const blocks = all.filter(({ text, depth }) => text || depth);
  const opening = blocks.find((block) => block.depth === 1 && isHeading(block));
  const title =
    clip(stated ?? '', LONGEST_HEADING) ||
    opening?.text ||
    path.basename(name).replace(/\..*/, '').replace(/[-_]/g, ' ');

  const parts: { heading: string; text: string }[] = [];
  let [section, heading] = ['', ''];
  let open: (typeof parts)[number] | undefined;
  let announces = false;
  for (const [index, block] of blocks.entries()) {
    const { text } = block;
    if (isHeading(block) && !(block.bold && isEmpty(blocks[index + 1]))) {
      section = block.bold ? section : block === opening ? '' : text;
      // A label such as "Cost" says of what only with the heading above it.
      const above = block.bold && !/[?？]$/.test(text) ? section : '';
      [heading, open] = [block === opening ? '' : [above, text].filter(Boolean).join(': '), undefined];
    } else if (!text) continue;
    else if (open && (open.text.length + text.length < LONGEST_PASSAGE || announces)) open.text += `\n\n${text}`;
    else parts.push((open = { heading, text }));
    // A line that ends in a colon is no answer without the list or table that follows it.
    announces = /[:：]$/.test(text);
  }
  return parts.map((part, index) => ({ id: `${name}#${index + 1}`, title, ...part }));
}
