import type { Part } from '../../../src/sentences/sentences';

const heard = new Map<string, readonly Part[]>();

/** Takes the codes and values out of an answer, and keeps them by the English text that they stand for. */
export function hear(answer: unknown): void {
  if (typeof answer !== 'object' || !answer || !('sentences' in answer)) return;
  for (const { text, parts } of answer.sentences as { text: string; parts: Part[] }[]) heard.set(text, parts);
  delete answer.sentences;
}

export const partsOf = (text: string): readonly Part[] | undefined => heard.get(text);
