import type { Intent, Problem, Wish } from '../../tickets/wishes.js';
import { messageForPrompt } from '../prompt-text.js';
import type { Reading } from './reading.js';

export interface Meaning {
  readonly intents: readonly Intent[];
  readonly wishes: readonly Wish[];
  readonly problem: Problem;
}

/**
 * Adds what a model or a reviewer finds that a message means. Neither says where in the text that stands, so it
 * becomes a clause that names no order and no item, and code finds those as it does for any other.
 */
export function restated(before: Reading, { intents, wishes, problem }: Meaning): Reading {
  const last = before.clauses.at(-1);
  const place = { message: last?.message ?? 0, sentence: (last?.sentence ?? 0) + 1, joiner: '' };
  const clause = { text: '', ...place, wishes: [...wishes], problem, declines: [], keeps: false, numbers: [] };
  const questions = before.questions.length > 0 ? before.questions : [messageForPrompt(before)];
  return {
    ...before,
    intents: [...new Set(intents)],
    clauses: [...before.clauses, clause],
    questions: intents.includes('faq') ? questions : [],
  };
}
