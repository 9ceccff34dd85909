import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplicationContext } from '@nestjs/common';
import { Journal } from '../../platform/journal/journal.js';
import { readTrace, type TraceEvent } from './read-trace.js';
import type { Target } from './target.js';

const POLL_MS = 300;

/**
 * The events that are stored after those `known`, until `signal` aborts. It remembers each event and not the highest
 * `seq`, since a transaction that commits late brings a lower one.
 */
export async function* follow(
  app: INestApplicationContext,
  target: Target,
  known: readonly TraceEvent[],
  signal: AbortSignal,
): AsyncGenerator<TraceEvent> {
  const seen = new Set(known.map(({ seq }) => seq));
  while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
    if ((await app.get(Journal).length(target.traceId)) === seen.size) continue;
    for (const event of (await readTrace(app, target)).trace.events) {
      if (seen.has(event.seq)) continue;
      seen.add(event.seq);
      if (target.runId === null || event.runId === target.runId) yield event;
    }
  }
}
