import { SpanKind, type Attributes } from '@opentelemetry/api';
import type { JournalEvent, Metadata, RunFacts } from '../journal/journal-event.js';

/** The version of the semantic conventions that the `gen_ai` names are from. Later ones rename some. */
export const SCHEMA_URL = 'https://opentelemetry.io/schemas/1.41.1';

/**
 * All of an event's data that may leave the process, and the attribute that each figure becomes. `cause` must stay
 * out, since it can quote a model or a service, and so must `by` and `principal`, which can name a person.
 */
const ALLOWED = {
  node: { node: 'deskhand.node', outcome: 'deskhand.outcome', next: 'deskhand.next', loopBack: 'deskhand.loop_back' },
  loop: {
    loop: 'gen_ai.agent.name',
    strategy: 'deskhand.loop.strategy',
    steps: 'deskhand.loop.steps',
    tokens: 'deskhand.loop.tokens',
    reason: 'deskhand.outcome',
  },
  step: {
    phase: 'deskhand.loop.phase',
    steps: 'deskhand.loop.steps',
    tokens: 'deskhand.loop.tokens',
    sign: 'deskhand.loop.sign',
  },
  call: { outcome: 'deskhand.outcome', attempts: 'deskhand.attempts' },
  tool: { cached: 'deskhand.tool.cached', answer: 'deskhand.tool.answer' },
  provider: { provider: 'gen_ai.provider.name' },
  model: {
    model: 'gen_ai.request.model',
    inputTokens: 'gen_ai.usage.input_tokens',
    cachedTokens: 'gen_ai.usage.cache_read.input_tokens',
    outputTokens: 'gen_ai.usage.output_tokens',
    target: 'deskhand.model.tier',
    purpose: 'deskhand.model.purpose',
    estimated: 'deskhand.model.estimated',
    cost: 'deskhand.model.cost',
  },
} as const;

export function allowed(data: Metadata, ...groups: (keyof typeof ALLOWED)[]): Attributes {
  const figures = groups.flatMap((group) => Object.entries(ALLOWED[group]));
  return Object.fromEntries(
    figures.flatMap(([figure, attribute]) => {
      const value = data[figure] ?? '';
      return value === '' ? [] : [[attribute, value]];
    }),
  );
}

export interface SpanShape {
  readonly name: string;
  readonly kind?: SpanKind;
  readonly attributes: Attributes;
}

export function ofRun({ workflow, release, heldMs, withoutModels }: RunFacts): SpanShape {
  return operation('invoke_workflow', workflow, {
    'gen_ai.workflow.name': workflow,
    'deskhand.release': release,
    'deskhand.run.held_ms': heldMs || undefined,
    'deskhand.run.without_models': withoutModels || undefined,
  });
}

export function ofNode({ data }: JournalEvent): SpanShape {
  return { name: `node ${data.node}`, attributes: allowed(data, 'node') };
}

export function ofLoop({ name, data }: JournalEvent): SpanShape {
  const resumed = name === 'loop.resumed' || undefined;
  return operation('invoke_agent', data.loop, { ...allowed(data, 'loop'), 'deskhand.loop.resumed': resumed });
}

export function ofCall({ name, data }: JournalEvent): SpanShape {
  if (name === 'model.called') {
    const attributes = allowed(data, 'call', 'provider', 'model');
    const shape = operation(data.target === 'embedding' ? 'embeddings' : 'chat', data.model, attributes);
    return { ...shape, kind: SpanKind.CLIENT };
  }
  // The name of a tool that does not exist is a model's own text.
  const tool = data.error === 'unknown_tool' ? 'unknown' : String(data.target);
  return operation('execute_tool', tool, { ...allowed(data, 'call', 'tool'), 'gen_ai.tool.name': tool });
}

function operation(name: string, subject: Metadata[string], attributes: Attributes): SpanShape {
  return { name: subject ? `${name} ${subject}` : name, attributes: { ...attributes, 'gen_ai.operation.name': name } };
}
