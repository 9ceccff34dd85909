import type { Wording } from '../../languages/wording.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { Action } from '../../tickets/action.js';
import type { Conversation } from '../../tickets/conversation.js';
import type { Reading } from '../understand/reading.js';
import { FORGED, plainFinding } from './finding.js';
import type { Finding } from './finding.js';

export function ofAside({ aside }: Reading, { earlier, untold }: Conversation, wording: Wording, fault = ''): Finding {
  if (aside === null) {
    return plainFinding('not-understood', {
      handOff: { reason: 'not_understood', summary: `${inEnglish('no_request')} ${fault}`.trim() },
    });
  }
  if (aside === 'withdrawal' && (earlier?.acted || untold.length > 0)) {
    const summary = inEnglish('withdrawn_too_late');
    return plainFinding('too-late-to-withdraw', {
      statements: [wording.say('too_late_to_withdraw')],
      handOff: { reason: 'withdrawn_too_late', summary },
    });
  }
  const statements = aside === 'thanks' || aside === 'spam' ? [] : [wording.say(aside)];
  return plainFinding(aside, { statements, asks: aside === 'greeting' || aside === 'attachment' });
}

/** A refund that went through just as the customer wrote again must not go unmentioned. */
export function ofUntold({ untold, requester }: Conversation, found: readonly Finding[], wording: Wording): Finding[] {
  const facts = found
    .flatMap((finding) => finding.statements)
    .flatMap((statement) => statement.facts.map(({ value }) => value));
  return untold.flatMap(({ type, orderNumber, amount, currency, announcement }: Action) => {
    const money = amount && currency ? wording.money(amount, currency) : undefined;
    const covered = money !== undefined && facts.includes(money) && facts.includes(orderNumber);
    const name = wording.has(`earlier_${type}`) ? `earlier_${type}` : 'already_done';
    const values = { type, order: orderNumber, amount: money, claims: [{ type, amount: money }] };
    const said = announcement ?? wording.say(name, values, inEnglish('from_ledger'));
    const summary = inEnglish('acted_before');
    if (!requester.verified) return [plainFinding('untold', { handOff: { reason: 'unverified', summary } })];
    return covered ? [] : [plainFinding('untold', { statements: [{ ...said, verbatim: true }], warnings: [summary] })];
  });
}

/** The topics under which a colleague may be asked to send goods elsewhere. */
const MAY_MOVE_GOODS = ['delivery', 'account', 'subscription', 'other'];

export const ofPassedOn = ({ passedOn = [] }: Reading, { requester }: Conversation, wording: Wording): Finding[] =>
  passedOn.map(({ topic, quote }) => {
    const caution = !requester.proven && MAY_MOVE_GOODS.includes(topic) ? ` ${FORGED}` : '';
    return plainFinding(`pass-on:${topic}`, {
      statements: [wording.say('passed_on', { topic })],
      handOff: { reason: 'passed_on', summary: inEnglish('passed_on', { topic, quote }) + caution },
    });
  });

/** A ticket is not solved over words that were not understood. While we wait for an answer, it stays open anyway. */
export function ofUnexplained({ unexplained = [] }: Reading, found: readonly Finding[]): Finding[] {
  if (unexplained.length === 0) return [];
  const summary = inEnglish('unexplained', { words: unexplained.map((sentence) => `"${sentence}"`).join(' ') });
  const handOff = found.some(({ asks }) => asks) ? null : { reason: 'not_understood', summary };
  return [plainFinding('unexplained', { handOff, warnings: [summary] })];
}
