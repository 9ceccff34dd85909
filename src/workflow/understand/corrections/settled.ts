import type { Corrections } from '../../../tickets/corrections.js';
import type { Request } from '../../../tickets/request.js';
import type { Reading } from '../reading.js';
import { normalise } from '../rules/spelling.js';

/** Of a sentence, enough to find it by. A long one is quoted only in part. */
const START = 40;

/**
 * A reviewer who says what the customer wants has accounted for the sentence that left the wish open. A sentence
 * beside a plain wish is about something else and stays, as does one that came `later` than the correction.
 */
export function withSettled(
  read: Reading,
  { wants }: Corrections,
  asked: readonly Request[],
  later?: Reading,
): Reading {
  const { unexplained = [], intents } = read;
  const isOpen = ({ wishes }: Request) =>
    wishes.length === 0 || wishes.includes('change') || wishes.includes('redirect');
  const unseen = unexplained.filter((sentence) =>
    normalise(later?.text ?? '').includes(normalise(sentence).slice(0, START)),
  );
  const settles = intents[0] === 'other' || (unexplained.length - unseen.length === 1 && asked.every(isOpen));
  return wants && settles ? { ...read, unexplained: unseen } : read;
}
