import { z } from 'zod';
import { isRecord, jsonIn } from '../../../platform/json.js';
import { SetupError } from '../../../platform/setup-error.js';
import { piecesOf, type Row, type Source } from './text.js';

const DEEPEST = 4;

/** Zendesk's full export, which has a ticket's replies in a list. */
const withComments = z.object({
  requester: z.object({ id: z.unknown() }).optional(),
  requester_id: z.unknown().optional(),
  comments: z.array(z.object({ author_id: z.unknown(), public: z.boolean(), body: z.string() })),
});

/** Nested objects give columns such as `requester.email`. */
export async function* jsonRows(source: Source): AsyncGenerator<Row> {
  let line = 0;
  for await (const text of linesOf(piecesOf(source))) {
    line++;
    if (!text.trim()) continue;
    const value = jsonIn(text.trim());
    if (!isRecord(value)) throw new SetupError(`${source.file}:${line}: expected one JSON object on each line.`);
    yield { line, cells: new Map([...cellsOf(value), ...firstReply(value)]) };
  }
}

async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let open = '';
  for await (const piece of pieces) {
    const lines = piece.split('\n');
    lines[0] = open + lines[0];
    open = lines.pop()!;
    yield* lines;
  }
  yield open;
}

function cellsOf(value: Record<string, unknown>, path: readonly string[] = []): [string, string][] {
  return Object.entries(value).flatMap(([key, part]): [string, string][] => {
    if (isRecord(part)) return path.length < DEEPEST ? cellsOf(part, [...path, key]) : [];
    const isPlain = typeof part === 'string' || typeof part === 'number' || typeof part === 'boolean';
    return isPlain ? [[[...path, key].join('.'), String(part).replace(/\r\n?/g, '\n').trim()]] : [];
  });
}

function firstReply(value: Record<string, unknown>): [string, string][] {
  const ticket = 'comments' in value ? withComments.safeParse(value).data : undefined;
  const requester = ticket?.requester?.id ?? ticket?.requester_id;
  if (!ticket || requester === undefined) return [];
  const reply = ticket.comments.slice(1).find((comment) => comment.public && comment.author_id !== requester);
  return reply ? [['first reply', reply.body.trim()]] : [];
}
