import { Schedule } from '../../src/platform/schedule/schedule.js';
import type { Service } from '../../src/service.js';
import { Breaker } from '../../src/slo/breaker.js';
import { query } from './postgres.js';
import type { World } from './world.js';

const HOUR = 3_600_000;

/** So long that nothing comes of the time that a test takes, and the breaker judges only when it is asked to. */
export const LONG_PERIODS = { window: '12h', stepAfter: '8h', recoverAfter: '8h' };

/** Has the breaker judge what the workers have counted. Then, for all that it remembers, four hours pass. */
export async function judgeAndAge(world: World, workers: readonly Service[] = [world.service]): Promise<void> {
  const url = world.environment.DATABASE_URL!;
  const onEach = async (job: string) => {
    for (const { app } of workers) await app.get(Schedule).runNow(job);
  };
  // Until the turn to judge has come, the job only stores its worker's tallies.
  await onEach('judge objectives');
  await query(url, 'update slo_breaker set judge_at = now()');
  await onEach('judge objectives');
  await onEach('follow the breaker');

  const earlier = (time: number) => time - 4 * HOUR;
  const { ladder } = await world.service.app.get(Breaker).read();
  const aged = {
    ...ladder,
    since: earlier(ladder.since),
    calmSince: earlier(ladder.calmSince),
    steppedDownAt: ladder.steppedDownAt && earlier(ladder.steppedDownAt),
    failingSince: Object.fromEntries(Object.entries(ladder.failingSince).map(([name, time]) => [name, earlier(time)])),
  };
  await query(url, 'update slo_breaker set state = $1', [aged]);
  await query(url, `update slo_samples set at = at - interval '4 hours'`);
}
