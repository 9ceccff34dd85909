import type { Answer, Call } from '../../src/demo/json-server.js';
import { plainReading } from './plain-reading.js';
import { calling, reading, saying, type ChatRequestBody } from './scripted-model.js';

/** Reads a ticket, as an answer in a script. */
export const obligingReader = ({ messages }: Pick<ChatRequestBody, 'messages'>): Answer =>
  reading(plainReading(JSON.parse(messages[1]!.content!)));

/** A stand-in that answers each of the workflow's prompts acceptably, in any order and any number. */
export function obligingModel({ body }: Call): Answer {
  const { messages, response_format: format } = JSON.parse(body.toString()) as ChatRequestBody;
  const input = JSON.parse(messages[1]!.content!);
  switch (format?.json_schema.name ?? 'tools') {
    case 'draft':
      return saying({ body: input.statements.map((said: { placeholder: string }) => said.placeholder).join(' ') });
    case 'judge':
      return saying({ findings: [], score: 0.9 });
    default: {
      if (input.thread) return obligingReader({ messages });
      const found = /"id":"([^"]+)"/.exec(messages.at(-1)!.content!)?.[1];
      return found
        ? calling(['finish', { passageIds: [found] }])
        : calling(['search_articles', { query: input.questions[0] }]);
    }
  }
}
