import { z } from 'zod';
import { done, failure, nodeKind } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import { estimateTokens } from '../../harness/model/tokens.js';
import { jsonSchemaOf } from '../../harness/tools/validation.js';
import type { LoopRunner } from '../../loop/loop-runner.js';
import { structured } from '../../loop/strategies/structured.js';
import { inEnglish } from '../../sentences/sentences.js';
import { conversation } from '../../tickets/conversation.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import { alsoMasking, promptOf } from '../prompt-text.js';
import { plan } from '../resolve/plan.js';
import { reading } from '../understand/reading.js';
import { briefFor, draft, quality } from './draft.js';
import { judgeInput, qualityOf, verdict } from './judge.js';

const misfit = z.string().optional();

/** Has the small model judge a draft by the large one. A template says only what code has decided, and needs no judge. */
export function qualityNode(gateway: ModelGateway, loops: LoopRunner, settings: TicketSettings): NodeKind {
  return nodeKind({
    name: 'quality',
    reads: { conversation, reading, plan, draft, quality: quality.optional(), misfit },
    writes: { quality, misfit },
    retryable: true,
    async run(input, context) {
      // An objection to this plan stands, though its draft has been replaced.
      const standing = { misfit: input.quality?.readAgain ? undefined : input.quality?.misfit, readAgain: false };
      if (input.draft.by === 'template') {
        return done({ quality: { ...standing, score: 1, findings: [], judged: true } });
      }
      const instructions = promptOf(context.release, 'judge');
      const room = gateway.roomOf('triage') - estimateTokens(instructions + JSON.stringify(jsonSchemaOf(verdict)));
      const strategy = structured(gateway, {
        tier: 'triage',
        purpose: 'judge',
        instructions,
        input: judgeInput(briefFor(input, context, settings), input.draft, room),
        output: verdict,
      });
      const result = await loops.run({ name: 'judge', strategy }, alsoMasking(context, input.plan.personal));
      if (result.kind === 'aborted') {
        const findings = [inEnglish('not_judged', { cause: result.detail ?? result.reason })];
        return done({ quality: { ...standing, score: 0, findings, judged: false } });
      }
      const judged = qualityOf(result.output);
      const readAgain = judged.misfit !== undefined && input.misfit === undefined;
      return done({ quality: { ...judged, readAgain }, misfit: readAgain ? judged.misfit : undefined });
    },
  });
}

export function noDraftNode(): NodeKind {
  return nodeKind({
    name: 'no-draft',
    reads: { quality },
    writes: {},
    retryable: true,
    run: (input) => failure('no_draft', `${inEnglish('no_good_draft')} ${input.quality.findings.join(' ')}`),
  });
}
