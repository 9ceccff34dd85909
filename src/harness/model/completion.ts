import { z } from 'zod';
import { isRecord } from '../../platform/json.js';
import { storable } from '../../platform/text.js';
import { CallError } from '../result.js';
import { validateResult } from '../tools/validation.js';
import type { RequestedCall } from './chat.js';
import { unfenced } from './structured-answer.js';

const text = z.string().nullish();
const count = z.number().nullish();
const toolCall = z.object({ name: z.string(), arguments: z.unknown().optional() });
const extraContent = z.record(z.string(), z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])));
const madeCall = z.object({ id: text, function: toolCall, extra_content: extraContent.optional().catch(undefined) });

const MOST_CALLS = 50;
/** The length is checked first, so that a long list is not searched for its every fault. */
const few = <Item extends z.ZodType>(item: Item) => z.array(z.unknown()).max(MOST_CALLS).pipe(z.array(item));

const wire = z.object({
  choices: z.tuple(
    [
      z.object({
        finish_reason: text,
        message: z.object({
          content: text,
          refusal: text,
          reasoning_content: text,
          tool_calls: few(madeCall).nullish(),
        }),
      }),
    ],
    z.unknown(),
  ),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      total_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
      prompt_cache_hit_tokens: count,
    })
    .nullish(),
});

export interface Usage {
  readonly input: number;
  /** A part of `input`. */
  readonly cachedInput: number;
  readonly output: number;
}

export interface Completion {
  /** Without any reasoning. */
  readonly text: string;
  readonly calls: RequestedCall[];
  readonly reasoning?: string;
  /** Missing means unknown, not zero. */
  readonly usage?: Usage;
  /** Why the answer cannot be used. Its tokens were spent all the same. */
  readonly fault?: CallError;
}

/** Reads the answer of any of the providers. */
export function readCompletion(body: unknown, withTools: boolean): Completion {
  const { choices, usage } = validateResult(wire, body, 'the model');
  const [{ message, finish_reason: finish }] = choices;
  const said = withoutReasoning(storable(message.content ?? ''));
  const made = message.tool_calls?.length ? message.tool_calls : withTools ? callsWrittenIn(said) : [];
  const calls = made.map(({ id, function: { name, arguments: args = {} }, extra_content: extra }, index) => ({
    id: id && made.findIndex((other) => other.id === id) === index ? storable(id) : `call_${index + 1}`,
    name: storable(name),
    arguments: storable(typeof args === 'string' ? args : JSON.stringify(args)),
    ...(extra && { extra }),
  }));
  return {
    text: calls.length > 0 ? '' : said,
    calls,
    reasoning: message.reasoning_content ? storable(message.reasoning_content) : undefined,
    usage: usage?.prompt_tokens
      ? {
          input: usage.prompt_tokens,
          cachedInput: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0,
          // Gemini counts thinking only in the total.
          output: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - usage.prompt_tokens),
        }
      : undefined,
    fault: faultOf(finish, Boolean(message.refusal), !said && calls.length === 0),
  };
}

function faultOf(finish: string | null | undefined, refused: boolean, blank: boolean): CallError | undefined {
  if (refused || finish === 'content_filter') return new CallError('refused', 'the model refused to answer');
  if (finish === 'length') return new CallError('invalid_result', 'the answer was cut off at its token limit');
  if (finish !== 'stop' && finish !== 'tool_calls')
    return new CallError('unavailable', 'the model broke off its answer');
  return blank ? new CallError('invalid_result', 'the answer was blank') : undefined;
}

/** Some servers leave thinking in the content: in tags, before a lone closing tag, or after one never closed. */
function withoutReasoning(content: string): string {
  return content.split('</think>').at(-1)!.split('<think>')[0]!.trim();
}

/** Calls in the text: asked for as JSON, or left there by the server. They count only if the text is nothing else, and all of them can be read. */
function callsWrittenIn(content: string): z.output<typeof madeCall>[] {
  const blocks = content.split(/<\/?tool_call>/).filter((block) => block.trim());
  try {
    const values = blocks.map((block): unknown => JSON.parse(unfenced(block)));
    const written = values.flatMap((value) => (isRecord(value) && 'calls' in value ? value.calls : [value]));
    return few(toolCall)
      .parse(written)
      .map((call) => ({ function: call }));
  } catch {
    return [];
  }
}
