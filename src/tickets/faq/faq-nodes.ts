import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { done, nodeKind, type NodeContext, type NodeKind } from '../../graph/node.js';
import type { ChatMessage } from '../../harness/model/chat.js';
import { ModelGateway } from '../../harness/model/model-gateway.js';
import { ToolReader } from '../../harness/tools/tool-reader.js';
import { ToolRegistry } from '../../harness/tools/tool-registry.js';
import { termsOf } from '../../knowledge/terms.js';
import { LoopRunner } from '../../loop/loop-runner.js';
import { toolCalling } from '../../loop/strategies/tool-calling.js';
import { clip } from '../../platform/text.js';
import { dataOf } from '../call-failure.js';
import { findings, plainFinding } from '../finding.js';
import { reading } from '../intake/reading.js';
import { contentOf } from '../release-content.js';
import { KnowledgeTools } from './knowledge-tools.js';

/** For each question, the id of the passage that answers it. */
const passageIds = z.array(z.string().nullable());
const choice = z.strictObject({ passageIds });

@Injectable()
export class FaqNodes {
  readonly kinds: NodeKind[] = [
    nodeKind({
      name: 'search-articles',
      reads: { reading },
      writes: { passageIds },
      retryable: true,
      run: async ({ reading: { questions } }, context) => {
        const chosen = this.gateway.has('triage') ? await this.byModel(questions, context) : undefined;
        return done({ passageIds: chosen ?? (await this.byRules(questions, context)) });
      },
    }),

    nodeKind({
      name: 'quote-articles',
      reads: { reading, passageIds },
      writes: { faqFindings: findings },
      retryable: true,
      run: async (input, context) => {
        const wording = contentOf(context.release).wordingIn(input.reading.language);
        const found = input.reading.questions.map(async (question, index) => {
          const id = input.passageIds[index];
          const passage = id ? await this.reader.read(this.tools.read, { id }, context) : undefined;
          if (passage?.kind !== 'data') {
            const summary = `No article answers: ${clip(question, 300)}`;
            return plainFinding('no-article', { handOff: { reason: 'no_answer', summary } });
          }
          const said = wording.say('article', { article: passage.data.text }, `the article ${id}`);
          return plainFinding(`article:${id}`, { statements: [said] });
        });
        return done({ faqFindings: await Promise.all(found) });
      },
    }),
  ];

  constructor(
    private readonly tools: KnowledgeTools,
    private readonly reader: ToolReader,
    private readonly registry: ToolRegistry,
    private readonly gateway: ModelGateway,
    private readonly loops: LoopRunner,
  ) {}

  /** Nothing, if the loop does not complete. */
  private async byModel(questions: readonly string[], context: NodeContext) {
    const strategy = toolCalling(
      { gateway: this.gateway, registry: this.registry },
      {
        tier: 'triage',
        purpose: 'search',
        instructions: contentOf(context.release).prompts.search,
        goal: JSON.stringify({ questions }),
        tools: [this.tools.search.name, this.tools.read.name],
        output: choice,
      },
    );
    const accept = ({ passageIds: ids }: z.output<typeof choice>, exchange: readonly ChatMessage[]) => {
      const results = exchange.filter(({ role }) => role === 'tool');
      const wasSeen = (id: string) => results.some(({ content }) => content.includes(`"id":${JSON.stringify(id)}`));
      if (results.length === 0) return ['Search before you finish.'];
      if (ids.length !== questions.length) return [`Give exactly ${questions.length} entries.`];
      return ids.every((id) => id === null || wasSeen(id)) ? [] : ['Give only ids that a search has shown.'];
    };
    const result = await this.loops.run({ name: 'search', strategy, accept }, context);
    return result.kind === 'completed' ? result.output.passageIds : undefined;
  }

  /** A question such as "How many days do I have?" leans on the one before, and is answered by the same passage. */
  private async byRules(questions: readonly string[], context: NodeContext) {
    const ids: (string | null)[] = [];
    for (const query of questions) {
      const hits = dataOf([await this.reader.read(this.tools.search, { query }, context)]);
      const before = ids.at(-1);
      const terms = termsOf(query).length;
      const leans = before && (terms === 0 || (terms === 1 && hits.some(({ id }) => id === before)));
      ids.push(leans ? before : (hits.find((hit) => hit.confident)?.id ?? null));
    }
    return ids;
  }
}
