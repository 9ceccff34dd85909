import { useUnsent } from '../session/unsent';

/** An article that is being written. */
export interface Writing {
  readonly name?: string;
  readonly version?: string;
  readonly title: string;
  readonly text: string;
  /** The gap that it is written for, and what a colleague replied to that. */
  readonly question?: string;
  readonly reply?: string;
}

export const useWriting = () => useUnsent<Writing | null>('article', null);
