import { listIn, type TraceEvent } from '../../features/trace/read-trace.js';
import type { ChatAnswer, ChatMessage } from '../../harness/model/chat.js';
import type { Result } from '../../harness/result.js';
import { counted, duration, oneLine } from '../../platform/wording.js';
import { indented } from '../terminal/text.js';

const BODY_WIDTH = 100;

const said = (...parts: unknown[]) => parts.filter(Boolean).join(', ');

/** An event in one line, with a call's input and result under it: whole if `full`, else the start of each. */
export function eventLines(event: TraceEvent, full: boolean): string[] {
  const head = headline(event) + (event.detail ? `: ${event.detail}` : '');
  const bodies = bodiesOf(event, full).flatMap(([label, text]) =>
    full ? [`${label}:`, ...indented([text], 2)] : `${label}: ${oneLine(text, BODY_WIDTH)}`,
  );
  const screenshot = event.evidence?.screenshot ? [`screenshot: ${event.evidence.screenshot}`] : [];
  return [oneLine(head, full ? 2000 : 240), ...indented([...bodies, ...screenshot], 4)];
}

function headline({ name, data }: TraceEvent): string {
  const { node, loop, status, error, by } = data;
  const took = duration(Number(data.ms));
  const phases = listIn(data.phases).join(' → ') || data.phase;
  switch (name) {
    case 'run.started':
      return 'run started';
    case 'run.resumed':
      return 'run resumed';
    case 'run.held':
      return `run held by the throttle, with priority ${data.priority}`;
    case 'run.rested':
      return `run ${status}${data.reason ? ` (${data.reason})` : ''}`;
    case 'node.retrying':
      return `${node} FAILED (${error}), ${took}, to be tried again`;
    case 'node.finished': {
      const next = listIn(data.next);
      const outcome = data.outcome === 'failure' ? `FAILED (${error})` : data.outcome === 'pause' ? 'paused' : 'done';
      const onward = next.length > 1 ? `starts ${next.length} branches` : data.loopBack && `loops back to ${next[0]}`;
      return `${node} ${said(outcome, took, data.outcome !== 'pause' && onward)}`;
    }
    case 'loop.started':
    case 'loop.resumed':
      return `loop ${loop} (${data.strategy}) ${name === 'loop.started' ? 'started' : `resumed at step ${data.steps}`}`;
    case 'loop.stepped':
      return `loop ${loop} step ${data.steps}: ${phases}`;
    case 'loop.runaway':
      return `loop ${loop} step ${data.steps}: SIGN OF RUNAWAY (${data.sign})`;
    case 'loop.ended': {
      const ending = data.reason === 'finished' ? 'finished' : `STOPPED (${data.reason})`;
      return `loop ${loop} step ${data.steps}: ${phases}; ${said(ending, data.tokens && `${data.tokens} tokens`)}`;
    }
    case 'tool.called':
    case 'model.called':
      return callLine(name, data);
    case 'rule.matched':
      return `rule ${data.rule} matched`;
    case 'rpa.step':
      return `script ${data.target} step ${data.step}`;
    case 'rpa.ended':
      return `script ${data.target} ${said(data.outcome, data.cause, counted(Number(data.steps), 'step'))}`;
    case 'mcp.error':
      return `the server of ${data.target} reported an error`;
    case 'approval.changed':
      return `review ${data.approvalId} ${status}${by && status !== 'superseded' ? ` by ${by}` : ''}`;
    case 'ledger.changed':
      return `ledger ${data.target} ${status}${error ? ` (${error})` : ''}${status === 'queued' ? `, approved by ${by}` : ''}`;
    default: {
      const figures = Object.entries(data).filter(([, value]) => value !== null);
      return `${name} ${figures.map(([key, value]) => `${key}=${value}`).join(' ')}`;
    }
  }
}

function callLine(name: string, data: TraceEvent['data']): string {
  const { target, purpose, model, outcome, attempts, inputTokens, outputTokens = 0 } = data;
  const isModel = name === 'model.called';
  const what = isModel ? `model ${model ?? target} for ${purpose ?? target}` : `tool ${target}`;
  const ending =
    outcome === 'error' ? `FAILED (${data.error})` : (data.answer ?? (outcome === 'data' ? 'ok' : outcome));
  return `${what} ${said(
    ending,
    duration(Number(data.ms)),
    data.cached ? 'from the cache' : attempts === 0 && 'not sent',
    Number(attempts) > 1 && counted(Number(attempts), 'attempt'),
    inputTokens !== undefined && `${inputTokens} + ${outputTokens} tokens`,
  )}${data.cause ? `: ${data.cause}` : ''}`;
}

type Body = [label: string, text: string];

function bodiesOf({ name, data, input, result, evidence, erased }: TraceEvent, full: boolean): Body[] {
  if (erased) return [['payload', 'erased']];
  if (evidence) return evidence.text ? [[name === 'rpa.ended' ? 'log' : 'says', evidence.text]] : [];
  if (input === undefined) return [];
  const json = (value: unknown) => JSON.stringify(value ?? null, null, full ? 2 : undefined);
  const answer = result as Result<unknown> | undefined;
  if (name === 'tool.called' || data.target === 'embedding') {
    const out = answer?.kind === 'data' ? json(answer.data) : answer?.kind === 'empty' && answer.message;
    return [['in', json(input)], ...(out ? [['out', out] as Body] : [])];
  }
  const messages = (input as ChatMessage[]).slice(full ? 0 : -1);
  const prompt = messages.map((message): Body => [
    message.role,
    wordsOf(message.content, message.role === 'assistant' ? message.calls : []),
  ]);
  if (answer?.kind !== 'data') return prompt;
  const { text, calls } = answer.data as ChatAnswer;
  return [...prompt, ['answer', wordsOf(text, calls)]];
}

function wordsOf(text: string, calls: ChatAnswer['calls'] = []): string {
  return [text, ...calls.map((call) => `calls ${call.name} ${call.arguments}`)].filter(Boolean).join('\n');
}
