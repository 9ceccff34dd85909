import type { Evidence } from '../../platform/journal/evidence.js';
import type { Conversation } from '../../tickets/conversation.js';
import { NEW_MESSAGE } from '../../tickets/lifecycle.js';
<<<<<<< HEAD

/** Whether a draft is one that no record can earn the right to send. */
export function needsPerson(
  conversation: Conversation,
  evidence: Evidence,
=======
import type { Dossier } from './dossier.js';

/** Whether a draft is one that may never go out unattended. */
export function needsPerson(
  conversation: Conversation,
  dossier: Dossier,
>>>>>>> 7d77e47 (Define each action once)
  topicOf: (text: string) => string | undefined,
): boolean {
  const { requester, instruction, corrections, subject, messages, earlier } = conversation;
  const asked = [...(earlier?.messages ?? []), ...messages];
  return (
<<<<<<< HEAD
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
=======
    dossier.actions.length > 0 ||
    dossier.handOff !== null ||
    !requester.verified ||
    dossier.degraded.length > 0 ||
    // Such as a template that stands in for a failed model, a translation, or an approval that has lapsed.
    dossier.warnings.some((warning) => warning !== NEW_MESSAGE.note) ||
    instruction !== null ||
    Object.keys(corrections).length > 0 ||
    asked.some(({ cut }) => cut) ||
    topicOf([subject, ...asked.map(({ text }) => text), dossier.draft].join('\n')) !== undefined
>>>>>>> 7d77e47 (Define each action once)
  );
}
