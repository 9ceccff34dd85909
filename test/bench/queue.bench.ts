import { expect, it } from 'vitest';
import { query } from '../support/postgres.js';
import { World } from '../support/world.js';

const STORED = 100_000;
const ROUNDS = 50;

/** Copies of one real ticket and its review, over 90 days and 30,000 customers. Every tenth waits. */
const FILL = `
  insert into tickets
    select copy.* from tickets t, generate_series(1, ${STORED}) n,
      lateral (select md5(n::text)::uuid as id, 'c' || n % 30000 || '@example.com' as email,
                      now() - n * interval '90 days' / ${STORED} as at) own,
      jsonb_populate_record(t, jsonb_build_object(
        'id', own.id, 'external_id', 'B-' || n, 'sender', email, 'queued', n % 10 = 0,
        'status', case when n % 10 = 0 then 'awaiting_review' when n % 10 = 1 then 'handed_off' else 'replied' end,
        'priority', case when n % 500 = 0 then 0 else 2 end, 'language', case when n % 7 = 0 then 'zh' else 'en' end,
        'waiting_since', at, 'created_at', at, 'order_numbers', jsonb_build_array('K-' || n),
        'search', array_to_tsvector(array[own.id::text, 'b-' || n, 'k-' || n, n::text, email, 'wren']))) copy;
  insert into approvals (id, subject, scope, status, role, calls, evidence)
    select gen_random_uuid(), t.id, a.scope, case when queued then 'pending' else 'approved' end, role, calls, evidence
    from approvals a, tickets t where t.external_id like 'B-%';
  analyze`;

it('times the reads of the dashboard on a full database', { timeout: 600_000 }, async () => {
  const world = await World.start();
  const { id } = await world.waitingRefund();
  await query(world.environment.DATABASE_URL!, FILL);

  const reads = {
    'the queue': '/v1/tickets?list=queue',
    'the counts': '/v1/counts',
    'a common filter': '/v1/tickets?list=queue&language=zh&only=actions',
    'a filter that matches nothing': '/v1/tickets?list=queue&intent=complaint',
    'the same, on all tickets': '/v1/tickets?list=all&intent=complaint',
    'search for an order': '/v1/tickets?list=all&search=K-54321',
    'search for a customer': '/v1/tickets?list=queue&search=c12340@example.com',
    'search for one letter': '/v1/tickets?list=all&search=k',
    'one ticket': `/v1/tickets/${id}`,
    'its context': `/v1/tickets/${id}/context`,
  };
  expect((await world.get('/v1/counts')).body.queue).toBe(STORED / 10 + 1);
  const lines: string[] = [];
  for (const [name, route] of Object.entries(reads)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      await world.get(route).expect(200);
      times.push(performance.now() - start);
    }
    const at = (share: number) => times.toSorted((a, b) => a - b)[Math.floor(ROUNDS * share)]!.toFixed(0);
    lines.push(`${name.padEnd(32)} median ${at(0.5)} ms, p95 ${at(0.95)} ms`);
  }
  process.stdout.write(`${lines.join('\n')}\n`);
});
