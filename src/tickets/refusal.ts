/** A request that cannot be met. It is a value, not an exception: only `api/` knows which status it is. */
export interface Refusal {
  readonly refused: 'not_found' | 'conflict' | 'forbidden';
  readonly message: string;
}

export const refuse = (refused: Refusal['refused'], message: string): Refusal => ({ refused, message });
