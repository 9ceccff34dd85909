/** A request that cannot be met. It is a value, not an exception: only `api/` knows which status it is. */
export interface Refusal {
  readonly refused: 'invalid' | 'unauthenticated' | 'forbidden' | 'not_found' | 'conflict' | 'throttled';
  readonly message: string;
}

export const refuse = (refused: Refusal['refused'], message: string): Refusal => ({ refused, message });

export const isRefusal = (value: unknown): value is Refusal =>
  typeof value === 'object' && value !== null && 'refused' in value;
