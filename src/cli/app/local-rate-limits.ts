import { setTimeout as sleep } from 'node:timers/promises';
import type { RateLimits } from '../../harness/rate-limits.js';
import { CallError } from '../../harness/result.js';
import type { CallContext } from '../../platform/call-context.js';

/** Rate limits for one process with no database. No customer is waiting, so a call waits as long as its deadline allows. */
export class LocalRateLimits implements Pick<RateLimits, 'awaitTurn' | 'hold'> {
  private readonly nextAt = new Map<string, number>();

  async awaitTurn(service: string, perMinute: number | undefined, { deadline, signal }: CallContext): Promise<void> {
    const turn = Math.max(this.nextAt.get(service) ?? 0, Date.now());
    if (turn > deadline) throw new CallError('throttled', `${service} is at its rate limit`);
    if (perMinute) this.nextAt.set(service, turn + 60_000 / perMinute);
    await sleep(Math.max(0, turn - Date.now()), undefined, { signal });
  }

  hold(service: string, duration: number): Promise<void> {
    this.nextAt.set(service, Math.max(this.nextAt.get(service) ?? 0, Date.now() + duration));
    return Promise.resolve();
  }
}
