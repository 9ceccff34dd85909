import { ROOT_CONTEXT, SpanStatusCode, trace, TraceFlags, type Link, type Span, type Tracer } from '@opentelemetry/api';
import type { JournalEvent, Metadata, RunFacts } from '../journal/journal-event.js';
import { allowed, ofCall, ofLoop, ofNode, ofRun, type SpanShape } from './span-attributes.js';

const OUTCOME = 'deskhand.outcome';

/** One worker's time on a run. */
interface Stint {
  readonly span: Span;
  /** The latest visit to each node. Ended ones stay, as the parents of calls that come back late. */
  readonly visits: Map<string, Visit>;
}

interface Visit {
  readonly span: Span;
  readonly startedAt: Date;
  /** A node runs its loops in turn. */
  loop?: Span;
}

/** Makes the journal's events into spans: run, node, loop, call. */
export class SpanTree {
  /**
   * By the `run` object that a stint's events share, not by the run's id: a run can be taken again before its last
   * stint has wound down. It also means that nothing here outlives the work.
   */
  private readonly stints = new WeakMap<RunFacts, Stint>();

  /** `tracer` must give a span without a parent the trace id of the event that is being heard. */
  constructor(private readonly tracer: Tracer) {}

  hear(event: JournalEvent): void {
    const { name, data, run } = event;
    const stint = run && this.stints.get(run);
    const visit = stint?.visits.get(String(data.node));
    if (name === 'tool.called' || name === 'model.called') this.call(event, stint, visit);
    else if (name === 'run.taken' && run) this.take(event, run);
    else if (visit && name !== 'node.started') this.inNode(event, stint!, visit);
    else if (stint) this.inStint(event, stint);
  }

  private take(event: JournalEvent, run: RunFacts): void {
    const caller = run.parent && { ...run.parent, traceFlags: TraceFlags.SAMPLED, isRemote: true };
    const continues = caller?.traceId === event.traceId;
    const parent = continues ? trace.wrapSpanContext(caller) : undefined;
    const links = caller && !continues ? [{ context: caller }] : [];
    const span = this.start(event, ofRun(run), parent, { links });
    // It stands unless the run comes to rest, is held or is put off.
    span.setAttribute(OUTCOME, 'interrupted');
    this.stints.set(run, { span, visits: new Map() });
  }

  private inStint(event: JournalEvent, { span, visits }: Stint): void {
    const { name, data, at } = event;
    switch (name) {
      case 'node.started':
        abandon(visits.get(String(data.node)), at);
        visits.set(String(data.node), { span: this.start(event, ofNode(event), span), startedAt: at });
        break;
      case 'run.held':
        span.setAttribute(OUTCOME, 'held');
        break;
      case 'run.rested':
        span.setAttribute(OUTCOME, String(data.status));
        if (data.status === 'failed') markError(span, 'run_failed');
        break;
      case 'run.left':
        for (const visit of visits.values()) abandon(visit, at);
        span.end(at);
    }
  }

  private inNode(event: JournalEvent, stint: Stint, visit: Visit): void {
    const { name, data, at } = event;
    switch (name) {
      case 'node.finished':
      case 'node.retrying':
        visit.span.setAttributes(allowed(data, 'node'));
        if (name === 'node.retrying') for (const { span } of [visit, stint]) span.setAttribute(OUTCOME, 'retry');
        markError(visit.span, data.error);
        // Not `at`: a pause or a retry is told only when the other branches are done.
        visit.span.end(new Date(visit.startedAt.getTime() + Number(data.ms)));
        break;
      case 'loop.started':
      case 'loop.resumed':
        visit.loop = this.start(event, ofLoop(event), visit.span);
        break;
      case 'loop.stepped':
      case 'loop.runaway':
        if (visit.loop?.isRecording()) visit.loop.addEvent(name, allowed(data, 'step'), at);
        break;
      case 'loop.ended':
        if (visit.loop?.isRecording()) {
          if (data.reason !== 'finished') markError(visit.loop, data.reason);
          visit.loop.setAttributes(allowed(data, 'loop')).end(at);
        }
        visit.loop = undefined;
    }
  }

  /** A call is told once, at its end. */
  private call(event: JournalEvent, stint?: Stint, visit?: Visit): void {
    const { data, at } = event;
    const startTime = new Date(at.getTime() - Number(data.ms));
    const span = this.start(event, ofCall(event), visit?.loop ?? visit?.span ?? stint?.span, { startTime });
    markError(span, data.error);
    span.end(at);
    // The conventions want a provider on an agent's span, and only its calls know which.
    if (visit?.loop?.isRecording()) visit.loop.setAttributes(allowed(data, 'provider'));
  }

  private start(
    { layer, runId, at }: JournalEvent,
    { name, kind, attributes }: SpanShape,
    parent: Span | undefined,
    more: { links?: Link[]; startTime?: Date } = {},
  ): Span {
    const all = { ...attributes, 'deskhand.layer': layer, 'deskhand.run.id': runId ?? undefined };
    const context = parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
    return this.tracer.startSpan(name, { kind, attributes: all, startTime: at, ...more }, context);
  }
}

/** A node that is cancelled, or dropped with its branch, never says that it has finished. */
function abandon(visit: Visit | undefined, at: Date): void {
  for (const span of [visit?.loop, visit?.span])
    if (span?.isRecording()) span.setAttribute(OUTCOME, 'abandoned').end(at);
}

/** Work that was called off has not failed. The status gets no description, since only codes may leave. */
function markError(span: Span, code: Metadata[string]): void {
  if (code === 'cancelled') span.setAttribute(OUTCOME, code);
  else if (code) span.setAttribute('error.type', code).setStatus({ code: SpanStatusCode.ERROR });
}
