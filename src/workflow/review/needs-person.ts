import { isRead } from '../../languages/languages.js';
import type { Conversation } from '../../tickets/conversation.js';
import { NEW_MESSAGE } from '../../tickets/lifecycle.js';
import type { Dossier } from './dossier.js';

/** Whether a draft is one that may never go out unattended. */
export function needsPerson(
  conversation: Conversation,
  dossier: Dossier,
  topicOf: (text: string) => string | undefined,
): boolean {
  const { requester, instruction, corrections, subject, messages, earlier } = conversation;
  const asked = [...(earlier?.messages ?? []), ...messages];
  return (
    dossier.actions.length > 0 ||
    dossier.answer !== undefined ||
    dossier.handOff !== null ||
    !requester.verified ||
    dossier.code !== undefined ||
    dossier.degraded.length > 0 ||
    // Such as a template that stands in for a failed model, a translation, or an approval that has lapsed.
    dossier.warnings.some((warning) => warning !== NEW_MESSAGE.note) ||
    // The topics that are never sent unattended are known only in the languages that the rules read.
    !isRead(dossier.language) ||
    instruction !== null ||
    Object.keys(corrections).length > 0 ||
    asked.some(({ cut }) => cut) ||
    topicOf([subject, ...asked.map(({ text }) => text), dossier.draft].join('\n')) !== undefined
  );
}
