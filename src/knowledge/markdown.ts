import { marked } from 'marked';
import type { Outline } from './passage.js';
import { plainText } from './plain-text.js';

const FRONT_MATTER = /^(---|\+\+\+) *\n((?:.*\n)*?)\1 *(?:\n|$)/;
/** Pages of questions and answers often have these in place of headings. */
const BOLD_QUESTION = /^\*\*([^*\n]+[?？])\*\* *$/gm;

export function outlineOfMarkdown(source: string): Outline {
  const tokens = marked.lexer(source.replace(FRONT_MATTER, '').replace(BOLD_QUESTION, '###### $1\n'));
  return {
    title: /^title\s*[:=]\s*["']?(.+?)["']?\s*$/m.exec(FRONT_MATTER.exec(source)?.[2] ?? '')?.[1],
    blocks: tokens
      .filter((token) => token.type !== 'hr')
      .map((token) => ({
        text: plainText(marked.parser([token])),
        depth: token.type === 'heading' ? Number(token.depth) : undefined,
      })),
  };
}
