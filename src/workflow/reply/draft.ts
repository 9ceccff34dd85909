import { z } from 'zod';
import { done, failure, nodeKind } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import { LANGUAGES } from '../../languages/languages.js';
import { hasTemplates, wordingsOf } from '../../languages/wordings.js';
import type { LoopRunner } from '../../loop/loop-runner.js';
import { reflect } from '../../loop/strategies/reflect.js';
import type { Attempt } from '../../loop/strategies/reflect.js';
import { conversation } from '../../tickets/conversation.js';
import type { Conversation } from '../../tickets/conversation.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import { alsoMasking, promptOf } from '../prompt-text.js';
import { plan } from '../resolve/plan.js';
import { reading } from '../understand/reading.js';
import { vetoes } from './grounding.js';
import { modelWriter } from './model-writer.js';
import { Placeholders } from './placeholders.js';

export const draft = z.object({
  text: z.string(),
  by: z.enum(['model', 'template']),
  /** Every body that the model has written in this run. Code's vetoes and the judge's share this one count. */
  attempts: z.array(z.object({ candidate: z.string(), problems: z.array(z.string()).readonly() })).readonly(),
  /** Why the template stands in, where there is a model. */
  fallback: z.string().nullable(),
});
export type Draft = z.output<typeof draft>;

export const quality = z.object({
  score: z.number().min(0).max(1),
  findings: z.array(z.string()),
  /** False when the judge could not be asked, so that there is no use in another draft by the model. */
  judged: z.boolean(),
});
export type Quality = z.output<typeof quality>;

/** Words the plan: by the model while it has tries left, else by the templates. Code checks either. */
export function draftNode(gateway: ModelGateway, loops: LoopRunner, settings: TicketSettings): NodeKind {
  return nodeKind({
    name: 'draft',
    reads: { conversation, reading, plan, draft: draft.optional(), quality: quality.optional() },
    writes: { draft },
    retryable: true,
    async run(input, context) {
      const { language } = input.reading;
      const translated = !hasTemplates(context.release, language);
      const placeholders = new Placeholders(input.plan.statements);
      const evaluate = (body: string) =>
        body.trim()
          ? vetoes(body, placeholders, language, translated)
          : ['It is blank, too long, or not the JSON asked for.'];
      const { signature, modelDrafts: tries } = settings;
      const letter = (body: string) =>
        !translated
          ? wordingsOf(context.release)
              .in(language)
              .letter(placeholders.render(body), {
                name: nameToGreet(input.conversation, language),
                signature,
              })
          : [placeholders.render(body), signature].filter(Boolean).join('\n');

      let attempts = withVerdict(input.draft, input.quality);
      let fallback = input.quality?.judged === false ? input.quality.findings.join(' ') : null;
      if (gateway.has('draft') && fallback === null && tries > 0) {
        const { instruction } = input.conversation;
        const generate = modelWriter(gateway, {
          prompt: promptOf(context.release, 'draft'),
          translate: translated,
          reading: input.reading,
          placeholders,
          instruction,
          tries,
        });
        const task = { name: 'draft', strategy: reflect({ generate, evaluate }, attempts) };
        const result = await loops.run(task, alsoMasking(context, input.plan.personal));
        attempts = result.state.memory;
        if (result.kind === 'completed')
          return done({ draft: { text: letter(result.output), by: 'model', attempts, fallback } });
        fallback = `The model gave no draft (${result.reason}). ${result.detail ?? ''}`.trim();
      }
      if (translated) return failure('no_draft', `There are no templates in "${language}". ${fallback ?? ''}`);

      const generate = (earlier: readonly unknown[]) =>
        Promise.resolve(earlier.length === 0 ? { candidate: placeholders.templateBody, tokens: 0 } : undefined);
      const result = await loops.run({ name: 'template', strategy: reflect({ generate, evaluate }) }, context);
      if (result.kind === 'aborted') return failure('no_draft', result.detail ?? result.reason);
      return done({ draft: { text: letter(result.output), by: 'template', attempts, fallback } });
    },
  });
}

function withVerdict(last: Draft | undefined, verdict: Quality | undefined): readonly Attempt<string>[] {
  if (!last || !verdict || last.by !== 'model') return last?.attempts ?? [];
  const problems = [`It scored ${verdict.score}.`, ...verdict.findings];
  return last.attempts.with(-1, { candidate: last.attempts.at(-1)!.candidate, problems });
}

/** What does not look like a name is left out. */
function nameToGreet({ requester }: Conversation, language: string): string | undefined {
  const name = requester.name?.trim() ?? '';
  if (!/^[\p{L}\p{M}' -]{2,40}$/u.test(name)) return undefined;
  const [first = ''] = name.split(' ');
  return LANGUAGES.get(language)?.greetsWholeName || /^(mrs?|ms|miss|dr)$/i.test(first) || first.length < 2
    ? name
    : first;
}
