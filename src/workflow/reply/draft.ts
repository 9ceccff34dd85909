import { z } from 'zod';
import { done, failure, nodeKind } from '../../graph/node.js';
import type { NodeContext, NodeKind, Release } from '../../graph/node.js';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import { hasTemplates, wordingsOf } from '../../languages/wordings.js';
import type { LoopRunner } from '../../loop/loop-runner.js';
import { reflect } from '../../loop/strategies/reflect.js';
import { formatter } from '../../orders/formatters.js';
import { clip } from '../../platform/text.js';
import { inEnglish } from '../../sentences/sentences.js';
import { conversation } from '../../tickets/conversation.js';
import { fact } from '../../tickets/statement.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import { alsoMasking, promptOf } from '../prompt-text.js';
import { plan } from '../resolve/plan.js';
import type { Plan } from '../resolve/plan.js';
import { reading } from '../understand/reading.js';
import { briefOf } from './brief.js';
import type { Brief, Ticket } from './brief.js';
import { nameToGreet } from './greeting.js';
import { factsBehind, vetoes } from './grounding.js';
import { modelWriter } from './model-writer.js';
import { Placeholders } from './placeholders.js';
import { onlyBody } from './written.js';
import type { Written } from './written.js';

const MOST_UNANSWERED = 5;

export const draft = z.object({
  text: z.string(),
  by: z.enum(['model', 'template', 'person']),
  /** Every body that the model has written for this plan. Code's vetoes and the judge's share this one count. */
  attempts: z.array(z.object({ candidate: z.string(), problems: z.array(z.string()).readonly() })).readonly(),
  /** Why the template stands in for the model's draft. */
  fallback: z.string().nullable(),
  /** What a draft by the model rests on. */
  facts: z.array(fact).optional(),
  /** What the writer found no answer to. It goes to a colleague. */
  unanswered: z.array(z.string()).optional(),
  /** In a language with no templates, each statement and what the model made of it. */
  translations: z.array(z.object({ original: z.string(), translated: z.string().optional() })).optional(),
});
export type Draft = z.output<typeof draft>;

export const quality = z.object({
  /** Of the wording. The score that a reviewer sees also counts what is in doubt. */
  score: z.number().min(0).max(1),
  findings: z.array(z.string()),
  /** False when the judge could not be asked, so that there is no use in another draft by the model. */
  judged: z.boolean(),
  /** Why the plan does not fit the thread. */
  misfit: z.string().optional(),
  /** Whether the ticket should be read again for that, which it is only once. */
  readAgain: z.boolean().optional(),
  /** The draft in English, in a language with no templates. */
  english: z.string().optional(),
});
export type Quality = z.output<typeof quality>;

export function briefFor(ticket: Ticket, { release, now }: NodeContext, { timeZone }: TicketSettings): Brief {
  const today = formatter(Intl.DateTimeFormat, 'en-CA', { timeZone }).format(now());
  return briefOf(ticket, !hasTemplates(release, ticket.reading.language), today);
}

/** Whether there is more to the reply than one outcome, which its template says well. */
function needsWriter({ conversation: { instruction }, reading: read, plan: { parts = 1 } }: Ticket): boolean {
  return read.questions.length > 0 || read.intents.includes('complaint') || parts > 1 || instruction !== null;
}

/** Words the plan: by the model where that helps and it has tries left, else by the templates. */
export function draftNode(gateway: ModelGateway, loops: LoopRunner, settings: TicketSettings): NodeKind {
  return nodeKind({
    name: 'draft',
    reads: { conversation, reading, plan, draft: draft.optional(), quality: quality.optional() },
    writes: { draft },
    retryable: true,
    async run(input, context) {
      const { release } = context;
      const { language } = input.reading;
      const translate = !hasTemplates(release, language);
      // What was written before the ticket was read again was for another plan.
      const [last, verdict] = input.quality?.readAgain ? [] : [input.draft, input.quality];
      let attempts = withVerdict(last, verdict);
      let fallback = verdict?.judged === false ? verdict.findings.join(' ') : null;

      const tries = settings.modelDrafts;
      if (gateway.has('draft') && fallback === null && tries > 0 && (translate || needsWriter(input))) {
        const brief = briefFor(input, context, settings);
        const [prompt, voice] = [promptOf(release, 'draft'), promptOf(release, 'voice')];
        const strategy = reflect(
          { generate: modelWriter(gateway, { prompt, voice, brief, tries }), evaluate: (made) => vetoes(made, brief) },
          attempts.map(({ candidate, problems }) => ({ candidate: onlyBody(candidate), problems })),
        );
        const result = await loops.run({ name: 'draft', strategy }, alsoMasking(context, input.plan.personal));
        attempts = result.state.memory.map(({ candidate, problems }) => ({ candidate: candidate.body, problems }));
        if (result.kind === 'completed') {
          const { body, ...made } = outcomeOf(result.output, brief);
          const text = translate
            ? [body, settings.signature].filter(Boolean).join('\n')
            : letterOf(body, made.unanswered, input, release, settings);
          return done({ draft: { ...made, text, by: 'model', attempts, fallback } });
        }
        fallback = `${inEnglish('no_model_draft', { cause: result.reason })} ${result.detail ?? ''}`.trim();
      }
      if (translate) return failure('no_draft', `${inEnglish('no_templates', { language })} ${fallback ?? ''}`);

      // A passage may stand for its answer, but a product or an order was only the material for one.
      const { questions, answers = [] } = input.reading;
      const unworded =
        fallback !== null && answers.some(({ products, orderIds }) => products.length + orderIds.length > 0);
      const said = input.plan.statements.filter(({ background }) => !(background && unworded));
      if (said.length === 0)
        return failure('no_draft', `${fallback} ${inEnglish('customer_asks', { words: questions.join(' ') })}`);
      const body = said.map(({ text }) => text).join('\n\n');
      const generate = (earlier: readonly unknown[]) =>
        Promise.resolve(earlier.length === 0 ? { candidate: body, tokens: 0 } : undefined);
      const evaluate = (candidate: string) => (candidate.trim() ? [] : [inEnglish('templates_silent')]);
      const result = await loops.run({ name: 'template', strategy: reflect({ generate, evaluate }) }, context);
      if (result.kind === 'aborted') return failure('no_draft', result.detail ?? result.reason);
      const unanswered = unworded ? questions : last?.unanswered;
      const text = letterOf(result.output.trim(), unanswered, input, release, settings);
      return done({ draft: { text, by: 'template', attempts, fallback, unanswered } });
    },
  });
}

function outcomeOf(made: Written, brief: Brief) {
  const placeholders = new Placeholders(brief.statements, brief.translate ? made.translations : []);
  const unanswered = made.unanswered.filter((question) => question.trim()).slice(0, MOST_UNANSWERED);
  const translations = placeholders.slots
    .filter(({ background }) => !background)
    .map(({ text, translation }) => ({ original: text, translated: translation && placeholders.render(translation) }));
  return {
    body: placeholders.render(made.body),
    facts: factsBehind(made, brief),
    unanswered: unanswered.length > 0 ? unanswered.map((question) => clip(question, 300)) : undefined,
    translations: brief.translate ? translations : undefined,
  };
}

function letterOf(
  body: string,
  unanswered: Draft['unanswered'],
  ticket: Ticket,
  release: Release,
  { signature }: TicketSettings,
): string {
  const { language } = ticket.reading;
  const wording = wordingsOf(release).in(language);
  const handOver = unanswered && !ticket.plan.handOff ? `\n\n${wording.say('colleague').text}` : '';
  return wording.letter(body + handOver, {
    name: nameToGreet(ticket.conversation.requester.name, language),
    signature,
  });
}

function withVerdict(last: Draft | undefined, verdict: Quality | undefined): Draft['attempts'] {
  if (!last || !verdict || last.by !== 'model') return last?.attempts ?? [];
  const problems = [inEnglish('scored', { score: String(verdict.score) }), ...verdict.findings];
  return last.attempts.with(-1, { candidate: last.attempts.at(-1)!.candidate, problems });
}

/** The plan, with a hand-off for what its draft leaves unanswered. */
export function withUnanswered(planned: Plan, { unanswered = [] }: Draft): Plan {
  const open = unanswered.filter((question) => !planned.gaps.includes(question));
  if (open.length === 0) return planned;
  const lines = [
    planned.handOff?.summary ?? [],
    open.map((question) => inEnglish('sources_silent', { words: question })),
  ];
  const handOff = { reason: planned.handOff?.reason ?? 'no_answer', summary: lines.flat().join('\n') };
  return { ...planned, handOff, gaps: [...planned.gaps, ...open] };
}
