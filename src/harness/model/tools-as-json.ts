import type { ChatFunction, ChatMessage, ChatRequest } from './chat.js';
import { wellFormed } from './structured-answer.js';

const closed = (properties: Record<string, unknown>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** The same request for a server that knows nothing of tools: the calls are its JSON answer, and results are the user's words. */
export function toolsAsJson({ functions, ...request }: ChatRequest): ChatRequest {
  if (!functions) return request;
  const messages: ChatMessage[] = [];
  for (const message of request.messages.map(asText)) {
    // Many chat templates refuse two messages running from one side.
    const before = messages.at(-1)?.role === message.role ? [messages.pop()!.content] : [];
    messages.push({ ...message, content: [...before, message.content].join('\n\n') });
  }
  const calls = { type: 'array', description: 'The tools to call now.', items: { anyOf: functions.map(schemaOf) } };
  return { ...request, messages, schema: closed({ calls: { ...calls, minItems: 1 } }) };
}

const schemaOf = ({ name, description, parameters }: ChatFunction) => ({
  description,
  ...closed({ name: { type: 'string', enum: [name] }, arguments: parameters }),
});

function asText(message: ChatMessage): ChatMessage {
  if (message.role === 'tool') return { role: 'user', content: `Result: ${message.content}` };
  if (message.role !== 'assistant' || !message.calls?.length) return message;
  return { role: 'assistant', content: JSON.stringify({ calls: message.calls.map(wellFormed) }) };
}
