import { convert } from 'html-to-text';
import { marked, type Token } from 'marked';
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { readTextFile } from '../platform/settings/settings-file.js';
import { SetupError } from '../platform/setup-error.js';
import { messageOf, storable } from '../platform/text.js';

const LONGEST_PASSAGE = 900;
const FRONT_MATTER = /^(---|\+\+\+) *\n((?:.*\n)*?)\1 *(?:\n|$)/;
/** Pages of questions and answers often have these in place of headings. */
const BOLD_QUESTION = /^\*\*([^*\n]+[?？])\*\* *$/gm;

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

/** Every Markdown file in the folder and below it. */
export function readArticles(dir: string): Passage[] {
  let names: string[];
  try {
    names = fs.readdirSync(dir, { recursive: true, encoding: 'utf8' });
  } catch (error) {
    throw new SetupError(`knowledge.dir cannot be read: ${messageOf(error)}`);
  }
  return names
    .filter((name) => /\.(md|markdown)$/i.test(name) && !name.split(path.sep).some((part) => part.startsWith('.')))
    .toSorted()
    .flatMap((name) => passagesOf(name, readTextFile(path.join(dir, name))));
}

export function passagesOf(name: string, markdown: string): Passage[] {
  const source = storable(markdown)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');
  const stated = /^title\s*[:=]\s*["']?(.+?)["']?\s*$/m.exec(FRONT_MATTER.exec(source)?.[2] ?? '')?.[1];
  const blocks = marked
    .lexer(source.replace(FRONT_MATTER, '').replace(BOLD_QUESTION, '###### $1\n'))
    .filter((block) => block.type !== 'hr');
  const opening = blocks.find((block) => block.type === 'heading' && block.depth === 1);
  const title = stated ?? (opening ? plain(opening) : path.basename(name).replace(/\..*/, '').replace(/[-_]/g, ' '));

  const parts: { heading: string; text: string }[] = [];
  let heading = '';
  let open: (typeof parts)[number] | undefined;
  for (const block of blocks) {
    const text = plain(block);
    if (block.type === 'heading') [heading, open] = [block === opening ? '' : text, undefined];
    else if (!text) continue;
    // A line that ends in a colon is no answer without the list or table that follows it.
    else if (open && (open.text.length + text.length < LONGEST_PASSAGE || /[:：]$/.test(open.text)))
      open.text += `\n\n${text}`;
    else parts.push((open = { heading, text }));
  }
  return parts.map((part, index) => ({ id: `${name}#${index + 1}`, title, ...part }));
}

/** Replies are plain text. A link keeps its address, unless that only makes sense inside the folder. */
function plain(block: Token): string {
  const asTyped = { uppercase: false };
  return convert(marked.parser([block]), {
    wordwrap: false,
    selectors: [
      ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: asTyped })),
      { selector: 'a', format: 'inline' },
      {
        selector: 'a[href^="http"]',
        format: 'anchor',
        options: { linkBrackets: ['(', ')'], hideLinkHrefIfSameAsText: true },
      },
      { selector: 'img', format: 'skip' },
      { selector: 'table', format: 'dataTable', options: { uppercaseHeaderCells: false, maxColumnWidth: Infinity } },
      { selector: 'ul', options: { itemPrefix: '- ' } },
    ],
  }).trim();
}
