import type { CallContext } from '../platform/call-context.js';
import type { Metadata } from '../platform/journal/journal-event.js';
import type { CodedError, Data, Empty } from './result.js';

export interface Call {
  readonly kind: 'tool' | 'model';
  readonly name: string;
  readonly input: unknown;
  /** Identifies the call and its input, in the cache and in the record. */
  readonly key: string;
  /** What is learned as the call goes on, such as attempts and tokens. */
  readonly figures: Record<string, Metadata[string]>;
}

/** Runs around every call, refused and cached ones included: `before`, then exactly one of the others. */
export interface CallHook {
  before?(call: Call, context: CallContext): void;
  after?(call: Call, result: Data<unknown> | Empty, context: CallContext): void;
  onError?(call: Call, error: CodedError, context: CallContext): void;
}

function audit(call: Call, result: Data<unknown> | Empty | CodedError, context: CallContext): void {
  context.record({
    layer: 'harness',
    name: `${call.kind}.called`,
    data: {
      target: call.name,
      principal: context.principal.id,
      outcome: result.kind,
      ...(result.kind === 'error' && { error: result.code, cause: result.message }),
      ...call.figures,
    },
    payload: { key: call.key, body: { input: call.input, result } },
  });
}

/** Journals who called what and at what cost. The payload is what a replay answers from. */
export const auditHook: CallHook = { after: audit, onError: audit };
