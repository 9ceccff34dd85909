import { plainReading } from '../test/support/plain-reading.js';

export interface ChatMessage {
  readonly role: string;
  readonly content: string | null;
  readonly tool_calls?: readonly { id: string; type: 'function'; function: { name: string; arguments: string } }[];
}

export interface ChatRequest {
  readonly model: 'small' | 'large';
  readonly messages: readonly ChatMessage[];
  readonly tools?: readonly object[];
  readonly response_format?: { json_schema: { name: string; schema: object } };
}

/** An acceptable answer at the first try, for each prompt that the mix of tickets leads to. */
export function answerTo(request: ChatRequest): ChatMessage {
  const { messages, tools } = request;
  if (!tools) return { role: 'assistant', content: JSON.stringify(structuredAnswerTo(request)) };
  const call = { name: 'finish', arguments: JSON.stringify(plainReading(JSON.parse(messages[1]!.content!))) };
  return { role: 'assistant', content: null, tool_calls: [{ id: 'finish', type: 'function', function: call }] };
}

function structuredAnswerTo({ messages, response_format: format }: ChatRequest): object {
  const input = messages[1]!.content!;
  switch (format?.json_schema.name ?? 'none') {
    case 'complaint':
      return input.startsWith('The goal')
        ? { steps: [{ tool: 'get_ticket_history', arguments: '{}' }], result: null }
        : { steps: [], result: { severity: 'normal', orderNumbers: [] } };
    case 'draft': {
      const { statements } = JSON.parse(input) as { statements: { placeholder: string }[] };
      const body = statements.map(({ placeholder }) => placeholder).join(' ');
      return { used: [], workings: [], unanswered: [], translations: [], body };
    }
    case 'judge':
      return { unsupported: [], unanswered: [], misfit: null, findings: [], english: null, score: 0.9 };
    default:
      throw new Error('The simulated model has no answer to this prompt');
  }
}
