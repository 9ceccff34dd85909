import type { TraceParent } from '../platform/telemetry/traceparent.js';

/** How a message reached Deskhand. */
export interface Receipt {
  /** When the webhook or the poll that told of it came. The latency objective counts from here. */
  readonly at: string;
  readonly parent?: TraceParent;
}
