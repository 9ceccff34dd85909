import { isDeepStrictEqual } from 'node:util';
import type { ReviewView } from '../../src/features/desk/views.js';
import { summaryOf } from '../support/outside.js';
import { query } from '../support/postgres.js';
import type { World } from '../support/world.js';
import type { Sent } from './traffic.js';

export interface Report {
  readonly kills: number;
  readonly databaseRestarts: number;
  readonly tickets: number;
  /** Acknowledged, but the helpdesk got neither a reply nor a hand-off. */
  readonly lost: number;
  readonly actionsDoubled: number;
  /** The types of action that the shop has booked, sorted. */
  readonly actionTypes: readonly string[];
  readonly repliesDoubled: number;
  readonly inconsistencies: readonly string[];
  readonly withAllFacts: number;
  /** Each other ticket, with its first draft. */
  readonly lackingFacts: readonly string[];
  readonly wordedByModel: number;
  /** The reason of each ticket that ended so. */
  readonly handOffs: readonly string[];
}

/** Holds what Deskhand has stored against itself, and against what the shop and the helpdesk saw. */
export async function audit(
  world: World,
  traffic: readonly Sent[],
  firstReviews: ReadonlyMap<string, ReviewView>,
  bookedAtReply: ReadonlyMap<string, readonly string[]>,
): Promise<Omit<Report, 'kills' | 'databaseRestarts'>> {
  const ask = <Row extends object>(text: string) => query<Row>(world.environment.DATABASE_URL!, text);
  const statuses = new Map(
    (await ask<{ id: string; status: string }>('select id, status from tickets')).map((t) => [t.id, t.status]),
  );
  const replies = ({ thread }: Sent) => world.received('reply', thread).length;
  const inconsistencies: string[] = [];

  for (const sent of traffic) {
    const status = statuses.get(sent.id ?? '');
    const agrees =
      status === 'replied'
        ? replies(sent) > 0
        : status === 'handed_off' && world.received('handoff', sent.thread).length > 0;
    if (!agrees) inconsistencies.push(`ticket ${sent.id} is ${status}, with ${replies(sent)} replies`);
    const saysDone = world
      .received('reply', sent.thread)
      .some(({ text }) => !text!.includes('waiting to be processed'));
    if (sent.action && saysDone && !bookedAtReply.get(sent.thread.id)!.includes(sent.action)) {
      inconsistencies.push(`ticket ${sent.id} announced an action before it was booked`);
    }
    const { labelUrl, paymentUrl } = world.shop.booked.find((action) => summaryOf([action])[0] === sent.action) ?? {};
    for (const link of [labelUrl, paymentUrl]) {
      if (link && world.received('reply', sent.thread).some(({ text }) => !text!.includes(link)))
        inconsistencies.push(`the reply on ticket ${sent.id} lacks ${link}`);
    }
  }

  const ledger = await ask<{ id: string; status: string }>('select id, status from ledger where resource is not null');
  const references = new Set(world.shop.booked.map(({ reference }) => reference));
  for (const { id, status } of ledger) {
    if ((status === 'succeeded') !== references.delete(id))
      inconsistencies.push(`ledger entry ${id} is ${status}, but not so in the shop`);
  }
  for (const reference of references) inconsistencies.push(`the shop booked ${reference}, which the ledger lacks`);

  const runs = await ask<{
    id: string;
    status: string;
    state: object;
    version: number;
    state_version: number;
    patches: object[];
  }>(
    'select r.*, (select jsonb_agg(patch order by version) from checkpoints where run_id = r.id) as patches from runs r',
  );
  for (const run of runs) {
    const replayed = Object.assign({}, ...run.patches.slice(0, run.state_version + 1));
    const whole = run.patches.length === run.version + 1 && isDeepStrictEqual(replayed, run.state);
    if (!whole || ['active', 'paused'].includes(run.status))
      inconsistencies.push(`run ${run.id} is ${run.status}${whole ? '' : ', and does not replay'}`);
  }

  const complete = traffic.flatMap(({ id, facts }) => {
    const review = firstReviews.get(id ?? '');
    return review && facts.every((fact) => review.draft.includes(fact)) ? [review] : [];
  });
  return {
    tickets: traffic.length,
    lost: traffic.filter((sent) => replies(sent) + world.received('handoff', sent.thread).length === 0).length,
    actionsDoubled: world.booked.length - new Set(world.shop.booked.map(({ orderNumber }) => orderNumber)).size,
    actionTypes: [...new Set(world.shop.booked.map(({ type }) => type))].toSorted(),
    repliesDoubled: traffic.filter((sent) => replies(sent) > 1).length,
    inconsistencies,
    withAllFacts: complete.length,
    lackingFacts: traffic
      .filter(({ id }) => !complete.some(({ ticketId }) => ticketId === id))
      .map(({ id = '', text }) => `${text} → ${firstReviews.get(id)?.draft}`),
    wordedByModel: complete.filter(({ draftedBy }) => draftedBy === 'model').length,
    handOffs: (await ask<{ reason: string }>(`select reason from tickets where status = 'handed_off'`)).map(
      ({ reason }) => reason,
    ),
  };
}
