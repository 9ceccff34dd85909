import { stringify } from 'yaml';
import { estimateTokens, excerpt } from '../../harness/model/tokens.js';
import { parseJson } from '../../platform/json.js';
import { clip } from '../../platform/text.js';
import type { Conversation } from '../../tickets/conversation.js';
import type { Fact, Statement } from '../../tickets/statement.js';
import { messageForPrompt } from '../prompt-text.js';
import type { Plan } from '../resolve/plan.js';
import { threadOf } from '../understand/model/opening.js';
import type { Reading } from '../understand/reading.js';

const THREAD_TOKENS = 2500;
const MESSAGE_TOKENS = 1000;
const SHEETS = new Set(['product', 'record']);

export interface Source extends Fact {
  readonly id: string;
}

/** All that a reply is written from, and checked against. */
export interface Brief {
  readonly language: string;
  /** Whether the statements are in English, and the customer's language is not. */
  readonly translate: boolean;
  readonly today: string;
  readonly message: string;
  readonly thread: ReturnType<typeof threadOf>;
  readonly questions: readonly { text: string; passedOn?: true }[];
  readonly passedOn: readonly string[];
  readonly statements: readonly Statement[];
  readonly sources: readonly Source[];
  readonly instruction?: string;
  /** The one-time code that a statement gives. No model is shown it. */
  readonly code?: string;
}

export interface Ticket {
  readonly conversation: Conversation;
  readonly reading: Reading;
  readonly plan: Plan;
}

export function briefOf({ conversation, reading, plan }: Ticket, translate: boolean, today: string): Brief {
  const thread = threadOf(conversation).map((entry) => ({
    ...entry,
    text: entry.text && excerpt(entry.text, MESSAGE_TOKENS),
  }));
  while (thread.length > 1 && estimateTokens(JSON.stringify(thread)) > THREAD_TOKENS) thread.shift();
  return {
    language: reading.language,
    translate,
    today,
    message: messageForPrompt(reading),
    thread,
    questions: reading.questions.map((text) => ({
      text,
      ...(plan.gaps.includes(clip(text, 300)) && { passedOn: true }),
    })),
    passedOn: [
      ...(reading.passedOn ?? []).map(({ quote }) => quote),
      ...(plan.asks ? [] : (reading.unexplained ?? [])),
    ],
    statements: plan.statements,
    sources: (plan.sources ?? []).map((source, index) => ({ ...source, id: `source_${index + 1}` })),
    instruction: conversation.instruction ?? undefined,
    code: plan.code,
  };
}

const contentOf = ({ name, value }: Fact): unknown => (SHEETS.has(name) ? parseJson(value) : value);

/** A source as a person reads it. */
export const readable = ({ name, value, source }: Fact): Fact => ({
  name,
  value: SHEETS.has(name) ? stringify(parseJson(value), { lineWidth: 0 }).trim() : value,
  source,
});

/** A prompt's JSON: the brief and `more`, within `room` tokens if it can be. Sources go from the last on. */
export function promptInput(brief: Brief, more: object, room: number): string {
  const { statements: _statements, code, sources: all, ...shared } = brief;
  const sources = all.map((source) => ({ id: source.id, from: source.source, content: contentOf(source) }));
  const hidden = (_: string, value: unknown) =>
    code && typeof value === 'string' ? value.replaceAll(code, '{{code_1}}') : value;
  for (; ; sources.pop()) {
    const text = JSON.stringify({ ...shared, sources, ...more }, hidden);
    if (sources.length === 0 || estimateTokens(text) <= room) return text;
  }
}
