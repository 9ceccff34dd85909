import type { Query } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Ticket } from './client';
import { queryClient, stream } from './queries';

/** Trace ids by topic, or null for too many to name. */
type Changes = Record<string, string[] | null | undefined>;

interface Rule {
  /** The least time from one read to the next. */
  readonly gapMs: number;
  readonly concerns: (changes: Changes, data: unknown) => boolean;
}

const on = (topic: string) => (changes: Changes) => topic in changes;
/** A query that has not been answered yet does not know its trace, so any trace may be its own. */
const names = (changes: Changes, topics: string[], traceId?: string) =>
  topics.some((topic) => topic in changes && (!traceId || (changes[topic]?.includes(traceId) ?? true)));

/** By the first word of a query's key. */
const RULES: Record<string, Rule | undefined> = {
  tickets: { gapMs: 1000, concerns: on('ticket') },
  counts: { gapMs: 2000, concerns: on('ticket') },
  ticket: {
    gapMs: 400,
    concerns: (changes, data) =>
      'pause' in changes ||
      names(changes, ['ticket', 'run', 'approval', 'ledger'], (data as { ticket: Ticket } | undefined)?.ticket.traceId),
  },
  trace: {
    gapMs: 1000,
    concerns: (changes, data) =>
      names(changes, Object.keys(changes), (data as { traceId: string } | undefined)?.traceId),
  },
  pauses: { gapMs: 400, concerns: on('pause') },
  waits: {
    gapMs: 2000,
    concerns: (changes) => ['pause', 'ledger', 'node', 'ticket'].some((topic) => topic in changes),
  },
  slo: { gapMs: 400, concerns: on('breaker') },
  automation: { gapMs: 400, concerns: on('pause') },
  shadow: { gapMs: 5000, concerns: on('ticket') },
  releases: { gapMs: 400, concerns: on('release') },
  caller: { gapMs: 400, concerns: on('account') },
  accounts: { gapMs: 400, concerns: on('account') },
  tokens: { gapMs: 400, concerns: on('account') },
};

const TURN_MS = 100;
const RETRY_MS = 2000;
/** Two heartbeats and a half. */
const SILENCE_MS = 25_000;

const due = new Map<Query, Rule>();
let turn: ReturnType<typeof setTimeout> | undefined;

/** With no `changes`, anything may have changed. */
function readAgain(changes?: Changes): void {
  for (const query of queryClient.getQueryCache().findAll({ type: 'active' })) {
    const rule = RULES[String(query.queryKey[0])];
    if (rule && (!changes || rule.concerns(changes, query.state.data))) due.set(query, rule);
  }
  if (turn === undefined) takeTurn();
}

/** A read that is under way may be older than the change. It is left to finish, and another follows it. */
function takeTurn(): void {
  for (const [query, { gapMs }] of due) {
    const { fetchStatus, dataUpdatedAt, errorUpdatedAt } = query.state;
    const rested = Math.abs(Date.now() - Math.max(dataUpdatedAt, errorUpdatedAt)) >= gapMs;
    if (fetchStatus !== 'idle' || !rested) continue;
    due.delete(query);
    void queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true });
  }
  turn = due.size > 0 ? setTimeout(takeTurn, TURN_MS) : undefined;
}

/** Follows the event stream while the tab is in sight, since HTTP/1.1 gives all tabs six connections between them. */
export function useLive(): void {
  useEffect(() => {
    let source: EventSource | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;

    const after = (ms: number, act: () => void) => {
      clearTimeout(timer);
      timer = setTimeout(act, ms);
    };
    const hangUp = () => {
      clearTimeout(timer);
      source?.close();
      stream.isLive = false;
    };
    // An EventSource gives up for good on an error status, so it is never left to reconnect by itself.
    const lost = () => {
      const wasLive = stream.isLive;
      hangUp();
      // The reads find out whether the session has ended or the service is gone, and set off the faster poll.
      if (wasLive) readAgain();
      after(RETRY_MS * (0.5 + Math.random()), connect);
    };
    function connect() {
      hangUp();
      if (document.hidden) return due.clear();
      source = new EventSource('/v1/events');
      after(SILENCE_MS, lost);
      source.addEventListener('error', lost);
      source.addEventListener('heartbeat', () => after(SILENCE_MS, lost));
      source.addEventListener('ready', () => {
        stream.isLive = true;
        readAgain();
      });
      source.addEventListener('changed', ({ data }: MessageEvent<string>) => readAgain(JSON.parse(data) as Changes));
    }

    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      document.removeEventListener('visibilitychange', connect);
      hangUp();
    };
  }, []);
}
