import { failure } from '../graph/node.js';
import type { Outcome } from '../graph/node.js';
import { isTransient } from '../harness/result.js';
import type { CodedError, Result } from '../harness/result.js';

/** A read that a node cannot do without has failed. The node is tried again later if that may help. */
export function callFailure(error: CodedError): Outcome<never> {
  return failure('lookup_failed', error.message, isTransient(error));
}

export function firstError(results: readonly Result<unknown>[]): CodedError | undefined {
  return results.find((result) => result.kind === 'error');
}

/** The lists that the results hold, as one. */
export function dataOf<T>(results: readonly Result<T[]>[]): T[] {
  return results.flatMap((result) => (result.kind === 'data' ? result.data : []));
}
