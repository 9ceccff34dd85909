import { z } from 'zod';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeKind } from '../../../graph/node.js';
import type { ModelGateway } from '../../../harness/model/model-gateway.js';
import { isRead } from '../../../languages/languages.js';
import { hasTemplates } from '../../../languages/wordings.js';
import type { LoopRunner } from '../../../loop/loop-runner.js';
import { structured } from '../../../loop/strategies/structured.js';
import { conversation } from '../../../tickets/conversation.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { intent, isRefundWish, problem, wish } from '../../../tickets/wishes.js';
import { messageForPrompt, promptOf } from '../../prompt-text.js';
import { reading } from '../reading.js';
import type { Reading } from '../reading.js';
import { restated } from '../restate.js';
import { handOffOfUnread, readConversation } from '../rules/read-conversation.js';

export const triage = z.strictObject({
  english: z.string().nullable(),
  intents: z.array(intent).min(1),
  wishes: z.array(wish),
  problem,
  needsPerson: z.boolean(),
});
type Triage = z.output<typeof triage>;

/**
 * Has the small model read what the rules were unsure of. It picks from fixed lists, and orders and items stay with
 * code. A message in another language it puts into English, for the rules to read.
 */
export function triageNode(gateway: ModelGateway, loops: LoopRunner): NodeKind {
  return nodeKind({
    name: 'triage',
    reads: { conversation, reading },
    writes: { reading, triageFault: z.string().optional() },
    retryable: true,
    async run(input, context) {
      const before = input.reading;
      const translate = !isRead(before.language);
      const decided = before.handOff !== null && before.handOff.reason !== 'unsupported_language';
      // It takes the large model to answer in a language with no templates.
      if (decided || !gateway.has(hasTemplates(context.release, before.language) ? 'triage' : 'draft'))
        return done({ reading: before });

      const message = messageForPrompt(before);
      const strategy = structured(gateway, {
        tier: 'triage',
        purpose: 'triage',
        instructions: promptOf(context.release, 'triage'),
        input: JSON.stringify({ message, translate }),
        output: triage,
      });
      const accept = (answer: Triage) => [
        ...contradictions(answer),
        ...(translate ? mistranslations(message, answer) : []),
      ];
      const result = await loops.run({ name: 'triage', strategy, accept }, context);
      if (result.kind === 'aborted') {
        return done({
          reading: before,
          triageFault: `The model did not help to read this (${result.detail ?? result.reason}).`,
        });
      }
      const read = translate ? inEnglish(before, result.output.english!, input.conversation) : before;
      return done({
        reading: read.sure && translate && !result.output.needsPerson ? read : revised(read, result.output),
      });
    },
  });
}

function contradictions({ intents, wishes, problem: fault }: Triage): string[] {
  const found = { refund: fault !== 'none' || wishes.some(isRefundWish), logistics: !wishes.every(isRefundWish) };
  return (['refund', 'logistics'] as const)
    .filter((intent) => intents.includes(intent) !== found[intent])
    .map((intent) => `The intent ${intent} must be given exactly when one of its wishes is.`);
}

/** No order number may come into a ticket by translation, nor drop out of it. */
function mistranslations(message: string, { english }: Triage): string[] {
  if (!english?.trim()) return ['Give the message in English.'];
  const figures = (text: string) => [...new Set(text.normalize('NFKC').match(/\d{3,}/g))].toSorted().join();
  return figures(english) === figures(message) ? [] : ['Keep every number as it is written, and add none.'];
}

function inEnglish(original: Reading, english: string, ticket: Conversation): Reading {
  const { language, text, hints, continues, unread } = original;
  const messages = [{ ...ticket.messages.at(-1)!, text: english, cut: false }];
  const read = readConversation({ ...ticket, subject: '', earlier: null, messages });
  return { ...read, language, text, hints, continues, unread, handOff: read.handOff ?? handOffOfUnread(unread, read) };
}

function revised(before: Reading, { intents, wishes, problem: fault, needsPerson }: Triage): Reading {
  if (needsPerson) {
    const handOff = before.handOff ?? { reason: 'needs_person', summary: 'The model finds that this needs a person.' };
    return { ...before, intents, handOff };
  }
  return restated(before, { intents, wishes, problem: fault });
}
