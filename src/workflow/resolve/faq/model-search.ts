import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { NodeContext } from '../../../graph/node.js';
import { ModelGateway } from '../../../harness/model/model-gateway.js';
import { ToolReader } from '../../../harness/tools/tool-reader.js';
import { ToolRegistry } from '../../../harness/tools/tool-registry.js';
import { passage } from '../../../knowledge/passage.js';
import type { Passage } from '../../../knowledge/passage.js';
import { LoopRunner } from '../../../loop/loop-runner.js';
import type { Remembered } from '../../../loop/strategies/context.js';
import { toolCalling } from '../../../loop/strategies/tool-calling.js';
import type { Observation } from '../../../loop/strategy.js';
import { KnowledgeTools } from '../../knowledge-tools.js';
import { promptOf } from '../../prompt-text.js';

/** For each question, the id of the passage that answers it. */
const choice = z.strictObject({ passageIds: z.array(z.string().nullable()) });

export type Searched =
  | { readonly kind: 'found'; readonly passages: readonly (Passage | null)[] }
  | { readonly kind: 'failed'; readonly cause: string };

/** Has the small model search, read and search again. It can only choose among the passages that it was shown. */
@Injectable()
export class ModelSearch {
  constructor(
    private readonly tools: KnowledgeTools,
    private readonly reader: ToolReader,
    private readonly registry: ToolRegistry,
    private readonly gateway: ModelGateway,
    private readonly loops: LoopRunner,
  ) {}

  get isAvailable(): boolean {
    return this.gateway.has('triage');
  }

  async answer(questions: readonly string[], context: NodeContext): Promise<Searched> {
    const strategy = toolCalling(
      { gateway: this.gateway, registry: this.registry },
      {
        tier: 'triage',
        purpose: 'search',
        instructions: promptOf(context.release, 'search'),
        goal: JSON.stringify({ questions }),
        tools: [this.tools.search.name, this.tools.read.name],
        output: choice,
        pin,
      },
    );
    const accept = ({ passageIds: ids }: z.output<typeof choice>, exchange: readonly Remembered[]) => {
      const wasShown = (id: string) => pinsIn(exchange).some((label) => label.startsWith(`${id}: `));
      if (!exchange.some(({ pinned }) => pinned)) return ['Search before you finish.'];
      if (ids.length !== questions.length) return [`Give exactly ${questions.length} entries.`];
      return ids.every((id) => id === null || wasShown(id)) ? [] : ['Give only ids that a search has shown.'];
    };
    const result = await this.loops.run({ name: 'search', strategy, accept }, context);
    if (result.kind === 'aborted') return { kind: 'failed', cause: result.detail ?? result.reason };

    const shown = pinsIn(result.state.memory);
    const passages = result.output.passageIds.map(async (id) => {
      const read = id ? await this.reader.read(this.tools.read, { id }, context) : undefined;
      // A reload may have given the id to another passage since.
      return read?.kind === 'data' && shown.includes(labelOf(read.data)) ? read.data : null;
    });
    return { kind: 'found', passages: await Promise.all(passages) };
  }
}

const labelOf = ({ id, title, heading }: Passage) => `${id}: ${[title, heading].filter(Boolean).join(' > ')}`;

const pinsIn = (exchange: readonly Remembered[]) => exchange.flatMap(({ pinned = [] }) => pinned);

/** Each tool gives a passage, or a list of them. */
function pin({ result }: Observation): string[] {
  return result.kind === 'data' ? z.array(passage).parse([result.data].flat()).map(labelOf) : [];
}
