import { randomInt } from 'node:crypto';
import { ownWords } from './mail/mail-text.js';

/** So many digits are a number that the mask hides from every model. */
const DIGITS = 8;
const CODES = new RegExp(String.raw`(?<![\w-])\d(?: ?\d){${DIGITS - 1}}(?![\w-])`, 'g');
const VALID_FOR_MS = 2 * 3_600_000;
const MOST_TRIES = 3;

/** A code that a reply has given. It holds until the next reply. */
export interface SentCode {
  readonly code: string;
  readonly sentAt: string;
}

export const newCode = (): string => String(randomInt(10 ** (DIGITS - 1), 10 ** DIGITS));

/**
 * Whether they have typed the code in time; nothing, if they have typed none. Only their own words count: a reply that
 * merely quotes it, such as "What is this?", confirms nothing.
 */
export function isAnswered(
  { code, sentAt }: SentCode,
  messages: readonly { text: string; receivedAt: Date }[],
): boolean | undefined {
  const tries = messages.flatMap(({ text, receivedAt }) =>
    (ownWords(text).normalize('NFKC').match(CODES) ?? []).map((typed) => ({
      typed: typed.replaceAll(' ', ''),
      receivedAt,
    })),
  );
  if (tries.length === 0) return undefined;
  return tries
    .slice(0, MOST_TRIES)
    .some(({ typed, receivedAt }) => typed === code && +receivedAt - Date.parse(sentAt) <= VALID_FOR_MS);
}

/** A code is no order number, whether it is right or not. */
export const withoutCodes = (text: string): string => text.normalize('NFKC').replace(CODES, '');
