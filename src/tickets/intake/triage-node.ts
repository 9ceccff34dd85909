import { z } from 'zod';
import { done, nodeKind, type NodeKind } from '../../graph/node.js';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import type { LoopRunner } from '../../loop/loop-runner.js';
import { structured } from '../../loop/strategies/structured.js';
import { contentOf } from '../release-content.js';
import { intent, isRefundWish, problem, reading, wish, type Reading } from './reading.js';

const triage = z.strictObject({
  intents: z.array(intent).min(1),
  wishes: z.array(wish),
  problem,
  needsPerson: z.boolean(),
});
type Triage = z.output<typeof triage>;

/** Has the small model read what the rules were unsure of. It picks from fixed lists; orders and items stay with code. */
export function triageNode(gateway: ModelGateway, loops: LoopRunner): NodeKind {
  return nodeKind({
    name: 'triage',
    reads: { reading },
    writes: { reading },
    retryable: true,
    async run(input, context) {
      if (!gateway.has('triage')) return done(input);
      const strategy = structured(gateway, {
        tier: 'triage',
        purpose: 'triage',
        instructions: contentOf(context.release).prompts.triage,
        input: JSON.stringify({ message: input.reading.text }),
        output: triage,
      });
      const result = await loops.run({ name: 'triage', strategy, accept: contradictions }, context);
      return done({ reading: result.kind === 'completed' ? revised(input.reading, result.output) : input.reading });
    },
  });
}

function contradictions({ intents, wishes, problem: fault }: Triage): string[] {
  const found = { refund: fault !== 'none' || wishes.some(isRefundWish), logistics: !wishes.every(isRefundWish) };
  return (['refund', 'logistics'] as const)
    .filter((each) => intents.includes(each) !== found[each])
    .map((each) => `The intent ${each} must be given exactly when one of its wishes is.`);
}

function revised(before: Reading, { intents, wishes, problem: fault, needsPerson }: Triage): Reading {
  if (needsPerson) {
    return {
      ...before,
      intents,
      handOff: { reason: 'needs_person', summary: 'The model finds that this needs a person.' },
    };
  }
  // The model does not say where in the text a wish stands, so it becomes a clause that names no order and no item.
  const last = before.clauses.at(-1);
  const place = { message: last?.message ?? 0, sentence: (last?.sentence ?? 0) + 1, joiner: '' };
  const clause = { text: '', ...place, wishes, problem: fault, declines: [], keeps: false, numbers: [] };
  const questions = before.questions.length > 0 ? before.questions : [before.text];
  return {
    ...before,
    intents: [...new Set(intents)],
    clauses: [...before.clauses, clause],
    questions: intents.includes('faq') ? questions : [],
  };
}
