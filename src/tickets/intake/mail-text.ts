import EmailReplyParser from 'email-reply-parser';
import { convert } from 'html-to-text';
import vm from 'node:vm';
import type { IncomingMessage } from '../../connectors/helpdesks/helpdesk.js';
import { storable } from '../../platform/text.js';

const PARSE_WITHIN_MS = 500;
const sandbox = vm.createContext();
const runWork = new vm.Script('work()');

/** The mail parser's patterns can backtrack for minutes on a hostile text, and only `vm` can interrupt a pattern. */
function inBoundedTime<T>(work: () => T): T | undefined {
  try {
    sandbox.work = work;
    return runWork.runInContext(sandbox, { timeout: PARSE_WITHIN_MS }) as T;
  } catch {
    return undefined;
  }
}

/** A message as plain text. In mail that has only HTML, a quote becomes lines that start with `>`. */
export function plainText({ text, html }: Pick<IncomingMessage, 'text' | 'html'>): string {
  if (text?.trim() || !html) return text ?? '';
  const skipped = ['img', 'title'].map((selector) => ({ selector, format: 'skip' }));
  return storable(
    convert(html, {
      wordwrap: false,
      limits: { maxDepth: 60, maxChildNodes: 2000, ellipsis: '…' },
      selectors: [
        ...skipped,
        { selector: 'a', options: { ignoreHref: true } },
        { selector: 'tr', format: 'block' },
        { selector: 'td', format: 'inlineSurround', options: { prefix: '', suffix: ' ' } },
      ],
    }),
  );
}

/** What the writer typed: no quoted mail and no signature. Nothing, if the text cannot be taken apart in time. */
export function ownWords(text: string): string | undefined {
  const whole = text.replace(/\r\n?/g, '\n').trim();
  if (!whole.includes('\n')) return whole;
  return inBoundedTime(() => new EmailReplyParser().read(whole).getVisibleText().trim());
}
