import fs from 'node:fs';
import { z } from 'zod';
import { digest } from '../../src/platform/json.js';
import { listen } from './fixtures.js';

const recorded = z.object({
  key: z.string(),
  content: z.unknown().optional(),
  calls: z.array(z.object({ name: z.string(), arguments: z.unknown() })).optional(),
});

interface Asked {
  readonly messages: readonly { role: string; content: string }[];
  readonly tools?: unknown;
  readonly response_format?: { json_schema: { name: string } };
}

/** By the step and the customer's words alone, so that the answers outlast a change of wording in a prompt. */
function keyOf({ messages, response_format: format }: Asked): string {
  const { thread = [], message, rejected = [], objection } = JSON.parse(messages[1]!.content);
  const words = thread.flatMap(({ from, text }: { from: string; text?: string }) =>
    from === 'customer' ? [text] : [],
  );
  const step = [format?.json_schema.name ?? 'tools', messages.length, rejected.length, Boolean(objection)];
  return digest([step, words.length > 0 ? words : message]).slice(0, 12);
}

/** A model server that answers from a file of JSON Lines. It refuses any other request, and lists it in `unanswered`. */
export async function recordedModel(file: string) {
  const rows = fs.readFileSync(file, 'utf8').split('\n').filter(Boolean);
  const answers = new Map(rows.map((row) => recorded.parse(JSON.parse(row))).map((answer) => [answer.key, answer]));
  const unanswered: (Asked & { key: string })[] = [];
  const baseUrl = await listen(({ body }) => {
    const asked = JSON.parse(body.toString()) as Asked;
    const key = keyOf(asked);
    const answer = answers.get(key);
    if (!answer) return (unanswered.push({ key, ...asked }), [400, { error: { message: 'not recorded' } }]);
    const calls = answer.calls?.map(({ name, arguments: given }, index) => ({
      id: `call_${key}_${index}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(given) },
    }));
    const message = { role: 'assistant', content: calls ? null : JSON.stringify(answer.content), tool_calls: calls };
    return [200, { choices: [{ index: 0, message, finish_reason: calls ? 'tool_calls' : 'stop' }] }];
  });
  const server = { baseUrl, apiKey: 'unused' };
  return { unanswered, models: { triage: { model: 'small', ...server }, draft: { model: 'large', ...server } } };
}
