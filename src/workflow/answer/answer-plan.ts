import type { Wording } from '../../languages/wording.js';
import type { OrderRecord } from '../../orders/order-record.js';
import { inEnglish } from '../../sentences/sentences.js';
import { KEPT_OPEN } from '../../tickets/answer.js';
import type { Answer } from '../../tickets/answer.js';
import type { Conversation } from '../../tickets/conversation.js';
import { degradedIn } from '../resolve/degraded-facts.js';
import { plainFinding } from '../resolve/finding.js';
import type { Finding } from '../resolve/finding.js';
import { ofUntold } from '../resolve/other-findings.js';
import { merge } from '../resolve/plan.js';
import type { Plan } from '../resolve/plan.js';

/** Stands as the rule behind a person's own words. */
const WRITTEN = 'written';

interface Grounds {
  readonly conversation: Conversation;
  readonly records: readonly OrderRecord[];
  readonly wording: Wording;
  /** What earlier runs of the ticket found to be masked. */
  readonly personal?: readonly string[];
}

/** A person's words, then the sentence of each action, as its template has it. */
export function planOf(answer: Answer, found: readonly Finding[], grounds: Grounds): Plan {
  const { conversation, records, wording } = grounds;
  const statements = [{ text: answer.text, facts: [], verbatim: false }];
  const words = answer.text ? [plainFinding(WRITTEN, { statements })] : [];
  const merged = merge([...words, ...ofUntold(conversation, found, wording), ...found], wording);
  const keptOpen = { reason: KEPT_OPEN, summary: inEnglish('answer_kept_open', { name: answer.by }) };
  return {
    ...merged,
    answer,
    handOff: merged.handOff ?? (answer.keepOpen ? keptOpen : null),
    degraded: degradedIn(records, {}),
    orders: records.map(({ order }) => order),
    countsOn: records.flatMap(({ ledger }) => ledger.map(({ reference }) => reference)),
    personal: [...new Set([...records, grounds].flatMap(({ personal = [] }) => personal))],
    gaps: [],
  };
}
