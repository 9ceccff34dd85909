import type { ChatMessage } from '../../harness/model/chat.js';
import { promptTokens } from '../../harness/model/tokens.js';
import type { Result } from '../../harness/result.js';
import type { ReadTool } from '../../harness/tools/tool.js';
import { clip } from '../../platform/text.js';

const LONGEST_RESULT = 3000;
const LONGEST_FOLDED = 100;
const FOLD_ABOVE_TOKENS = 1200;

/** A message of a loop's exchange, with the facts that must outlast its folding. */
export type Remembered = ChatMessage & { readonly pinned?: readonly string[] };

/** A result as a model gets it: only what the tool marks as needed, and never without end. */
export function inWords(result: Result<unknown>, tool: ReadTool | undefined): string {
  switch (result.kind) {
    case 'data': {
      const text = JSON.stringify(tool?.trim ? tool.trim(result.data) : result.data);
      // The cut falls before the value that does not fit, so that the mask is never shown half of one.
      return text.length > LONGEST_RESULT ? `${text.slice(0, text.lastIndexOf('"', LONGEST_RESULT))} […]` : text;
    }
    case 'empty':
      return result.message;
    case 'error':
      return `The call failed (${result.code}): ${result.message}`;
  }
}

/**
 * The exchange as it is sent. While it is short, that is all of it, so that its start stays in the provider's cache.
 * Once it is long, each step but the last becomes a line, and the pinned facts follow in full.
 */
export function folded(exchange: readonly Remembered[]): readonly ChatMessage[] {
  const last = exchange.findLastIndex(({ role }) => role === 'assistant');
  if (last < 1 || promptTokens({ messages: exchange }) <= FOLD_ABOVE_TOKENS) return exchange;

  const old = exchange.slice(0, last);
  const steps = old.flatMap((message) => (message.role === 'assistant' ? (message.calls ?? []) : []));
  const lines = [
    'Your earlier steps, whose results are no longer shown:',
    ...steps.map(({ name, arguments: args }) => `- ${name} ${args.length > LONGEST_FOLDED ? '' : args}`.trimEnd()),
    'What they found:',
    ...new Set(old.flatMap(({ pinned = [] }) => pinned.map((fact) => `- ${fact}`))),
  ];
  return [{ role: 'user', content: clip(lines.join('\n'), LONGEST_RESULT) }, ...exchange.slice(last)];
}
