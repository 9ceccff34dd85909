import { z } from 'zod';
import { done, failure, nodeKind } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import type { LoopRunner } from '../../loop/loop-runner.js';
import { structured } from '../../loop/strategies/structured.js';
import { clip } from '../../platform/text.js';
import { alsoMasking, messageForPrompt, promptOf } from '../prompt-text.js';
import { plan } from '../resolve/plan.js';
import { reading } from '../understand/reading.js';
import { draft, quality } from './draft.js';

const verdict = z.strictObject({ findings: z.array(z.string()), score: z.number().min(0).max(1) });

/** Has the small model score a draft by the large one. A template draft has passed code's checks and needs no judge. */
export function qualityNode(gateway: ModelGateway, loops: LoopRunner): NodeKind {
  return nodeKind({
    name: 'quality',
    reads: { reading, plan, draft },
    writes: { quality },
    retryable: true,
    async run(input, context) {
      if (input.draft.by === 'template') return done({ quality: { score: 1, findings: [], judged: true } });
      const strategy = structured(gateway, {
        tier: 'triage',
        purpose: 'judge',
        instructions: promptOf(context.release, 'judge'),
        input: JSON.stringify({
          message: messageForPrompt(input.reading),
          statements: input.plan.statements.map(({ text }) => text),
          draft: input.draft.text,
        }),
        output: verdict,
      });
      const result = await loops.run({ name: 'judge', strategy }, alsoMasking(context, input.plan.personal));
      if (result.kind === 'aborted') {
        const findings = [`The model's draft could not be judged (${result.detail ?? result.reason}).`];
        return done({ quality: { score: 0, findings, judged: false } });
      }
      const findings = result.output.findings.slice(0, 5).map((finding) => clip(finding, 300));
      return done({ quality: { score: result.output.score, findings, judged: true } });
    },
  });
}

export function noDraftNode(): NodeKind {
  return nodeKind({
    name: 'no-draft',
    reads: { quality },
    writes: {},
    retryable: true,
    run: (input) => failure('no_draft', `No draft was good enough. ${input.quality.findings.join(' ')}`),
  });
}
