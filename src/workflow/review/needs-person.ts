import type { Conversation } from '../../tickets/conversation.js';
import { NEW_MESSAGE } from '../../tickets/lifecycle.js';
import type { Evidence } from './evidence.js';

/** Whether a draft is one that no record can earn the right to send. */
export function needsPerson(
  conversation: Conversation,
  evidence: Evidence,
  topicOf: (text: string) => string | undefined,
): boolean {
  const { requester, instruction, corrections, subject, messages, earlier } = conversation;
  const asked = [...(earlier?.messages ?? []), ...messages];
  return (
    evidence.actions.length > 0 ||
    evidence.handOff !== null ||
    !requester.verified ||
    evidence.degraded.length > 0 ||
    // Such as a template that stands in for a failed model, a translation, or an approval that has lapsed.
    evidence.warnings.some((warning) => warning !== NEW_MESSAGE.note) ||
    instruction !== null ||
    Object.keys(corrections).length > 0 ||
    asked.some(({ cut }) => cut) ||
    topicOf([subject, ...asked.map(({ text }) => text), evidence.draft].join('\n')) !== undefined
  );
}
