import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { ReviewView } from '../../src/features/desk/views.js';
import { EmbeddedPostgres, freePort } from '../../src/platform/database/embedded-postgres.js';
import { Deskhand, isReady } from '../support/command.js';
import { listen, tempDir, until } from '../support/fixtures.js';
import type { Intercept } from '../support/outside.js';
import { World } from '../support/world.js';
import { audit } from './audit.js';
import type { Report } from './audit.js';
import { chaosModel } from './chaos-model.js';
import { randomFrom, trafficOf } from './traffic.js';
import type { Sent } from './traffic.js';

export interface ChaosPlan {
  readonly seed: number;
  readonly tickets: number;
  readonly kills: number;
  /** The share of shop, helpdesk and model calls that fail, half of them after taking effect. */
  readonly failing: number;
  /** When the run is given up, and whatever has not settled counts as lost. */
  readonly limit: number;
  readonly settings?: Record<string, object>;
}

/** Sends tickets to an API and two workers, and approves each review, while processes, database and calls fail. */
export async function runChaos(plan: ChaosPlan): Promise<Report> {
  const random = randomFrom(plan.seed);
  const faulty: Intercept = (_, answer) => {
    const roll = random();
    if (roll >= plan.failing) return answer();
    if (roll < plan.failing / 2) answer();
    return random() < 0.5 ? 'drop' : [503];
  };
  const dataDir = tempDir();
  const database = await EmbeddedPostgres.open(dataDir);
  database.supervise(() => {});
  onTestFinished(() => database.close());

  const model = { baseUrl: await listen((call) => faulty(call, () => chaosModel(call))), apiKey: 'none' };
  const models = { triage: { model: 'small', ...model }, draft: { model: 'large', ...model } };
  const world = await World.prepare({
    fullShop: true,
    databaseUrl: database.url,
    settings: { ...plan.settings, models },
  });
  const bookedAtReply = new Map<string, string[]>();
  world.helpdesk.onEvent = ({ type, data }) => type === 'reply' && bookedAtReply.set(data.ticketId!, world.booked);
  [world.onShop, world.onHelpdesk] = [faulty, faulty];

  const apiPort = String(await freePort(0));
  const launch = (slot: number) =>
    slot === 0
      ? Deskhand.serve({ ...world.environment, PORT: apiPort }, '--role', 'api')
      : Deskhand.serve(world.environment, '--role', 'worker');
  const processes = await Promise.all([0, 1, 2].map(launch));
  onTestFinished(async () => {
    await Promise.all(processes.map((each) => each.end()));
  });
  await Promise.all(processes.map(({ url }) => until(() => isReady(url))));
  world.url = processes[0]!.url;

  const endAt = Date.now() + plan.limit;
  const traffic = trafficOf(world, plan.tickets, random);
  const firstReviews = new Map<string, ReviewView>();
  const struck = { kills: 0, databaseRestarts: 0 };

  // Tickets are let in as the blows fall, so that each blow lands on work in progress.
  const send = async (lane: readonly Sent[]) => {
    for (const [index, each] of lane.entries()) {
      while (index / lane.length > (struck.kills + 1) / (plan.kills + 1) && Date.now() < endAt) await sleep(50);
      while (!each.id && Date.now() < endAt) {
        each.id = await world.write(each.thread, each.text, { id: 'm-1' }).catch(() => sleep(200, undefined));
      }
    }
  };
  const strike = async () => {
    for (let n = 0; n < plan.kills; n++) {
      const sent = () => traffic.filter(({ id }) => id).length;
      while (sent() < (plan.tickets * (n + 0.9)) / (plan.kills + 1) && Date.now() < endAt) await sleep(20);
      await sleep(random() * 800);
      // Every fifth kill is the API's. The workers take the others in turn.
      const slot = n % 5 === 4 ? 0 : 1 + (n % 2);
      await processes[slot]!.end('SIGKILL');
      processes[slot] = await launch(slot);
      await until(() => isReady(processes[slot]!.url));
      if (n === Math.floor(plan.kills / 2)) {
        process.kill(
          Number.parseInt(fs.readFileSync(path.join(dataDir, 'postgres', 'postmaster.pid'), 'utf8')),
          'SIGQUIT',
        );
        struck.databaseRestarts++;
      }
      struck.kills++;
    }
  };
  const review = async () => {
    const isOver = async () => traffic.every(({ id }) => id) && struck.kills === plan.kills && (await world.isIdle());
    while (Date.now() < endAt && !(await isOver().catch(() => false))) {
      const pending: ReviewView[] =
        (await world.get('/v1/reviews?status=pending').catch(() => undefined))?.body.items ?? [];
      for (const each of pending) if (!firstReviews.has(each.ticketId)) firstReviews.set(each.ticketId, each);
      await Promise.allSettled(
        pending.flatMap((each) => (random() < 0.1 ? [each, each] : [each])).map((each) => world.decide(each)),
      );
      await sleep(200);
    }
  };
  const lanes = Array.from({ length: 4 }, (_, lane) => traffic.filter((_each, index) => index % 4 === lane));
  await Promise.all([...lanes.map(send), strike(), review()]);
  return { ...struck, ...(await audit(world, traffic, firstReviews, bookedAtReply)) };
}
