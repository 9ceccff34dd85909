import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Entity } from 'typeorm';
import type { CallContext } from '../platform/call-context.js';
import { Field, Key } from '../platform/database/columns.js';
import { Database } from '../platform/database/database.js';
import { prepared } from '../platform/database/prepared.js';
import { CallError } from './result.js';

/** A call waits this long for its turn at most. After that its fallback serves better. */
const LONGEST_WAIT_MS = 5000;
const LONGEST_HOLD_MS = 10 * 60_000;

/** The time of a service's next free turn. */
@Entity('rate_limits')
export class RateLimit {
  @Key('text') readonly service!: string;
  @Field('timestamptz') readonly nextAt!: Date;
}

/** Spaces out the calls to a service across all workers. */
@Injectable()
export class RateLimits {
  constructor(private readonly database: Database) {}

  /** Takes a turn and waits for it, or throws if the next one is too far off. With no `perMinute`, only holds apply. */
  async awaitTurn(service: string, perMinute: number | undefined, { deadline, signal }: CallContext): Promise<void> {
    const patience = Math.min(LONGEST_WAIT_MS, deadline - Date.now());
    const wait = perMinute ? await this.take(service, 60_000 / perMinute, patience) : await this.heldFor(service);
    if (wait === undefined || wait > patience) throw new CallError('throttled', `${service} is at its rate limit`);
    if (wait > 0) await sleep(wait, undefined, { signal });
  }

  /** Keeps every worker off a service that has asked for a pause. */
  async hold(service: string, duration: number): Promise<void> {
    await this.database.query(
      `insert into rate_limits as r values ($1, now() + $2 * interval '1 ms')
       on conflict (service) do update set next_at = greatest(r.next_at, excluded.next_at)`,
      [service, Math.min(duration, LONGEST_HOLD_MS)],
    );
  }

  private async take(service: string, gap: number, patience: number): Promise<number | undefined> {
    const [turn] = await this.database.query<{ wait: number }>(
      `insert into rate_limits as r values ($1, now() + $2 * interval '1 ms')
       on conflict (service) do update set next_at = greatest(r.next_at, now()) + $2 * interval '1 ms'
         where r.next_at <= now() + $3 * interval '1 ms'
       returning extract(epoch from next_at - now())::float * 1000 - $2 as wait`,
      [service, gap, patience],
    );
    return turn?.wait;
  }

  private async heldFor(service: string): Promise<number> {
    const [hold] = await this.database.query<{ wait: number }>(
      prepared('select extract(epoch from next_at - now())::float * 1000 as wait from rate_limits where service = $1'),
      [service],
    );
    return hold?.wait ?? 0;
  }
}
