import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeContext, NodeKind } from '../../../graph/node.js';
import { ToolReader } from '../../../harness/tools/tool-reader.js';
import { passage } from '../../../knowledge/passage.js';
import type { Passage } from '../../../knowledge/passage.js';
import { termsOf } from '../../../knowledge/terms.js';
import { wordingsOf } from '../../../languages/wordings.js';
import { clip } from '../../../platform/text.js';
import { dataOf } from '../../call-failure.js';
import { reading } from '../../understand/reading.js';
import { findings, plainFinding } from '../finding.js';
import { KnowledgeTools } from './knowledge-tools.js';
import { ModelSearch } from './model-search.js';

/** For each question, the passage that answers it. It is kept whole, since the articles may change under a run. */
const passages = z.array(passage.nullable());
const searchFault = z.string().optional();

@Injectable()
export class FaqNodes {
  readonly kinds: NodeKind[] = [
    nodeKind({
      name: 'search-articles',
      reads: { reading },
      writes: { passages },
      retryable: true,
      run: async ({ reading: { questions } }, context) => done({ passages: await this.byRules(questions, context) }),
    }),

    nodeKind({
      name: 'search-by-model',
      reads: { reading, passages },
      writes: { passages, searchFault },
      retryable: true,
      run: async ({ reading: { questions }, passages: known }, context) => {
        const open = questions.filter((_, index) => !known[index]);
        if (open.length === 0 || !this.model.isAvailable) return done({ passages: known });
        const searched = await this.model.answer(open, context);
        if (searched.kind === 'failed') {
          return done({ passages: known, searchFault: `The model did not help to search (${searched.cause}).` });
        }
        const found = [...searched.passages];
        return done({ passages: known.map((passage) => passage ?? found.shift() ?? null) });
      },
    }),

    nodeKind({
      name: 'quote-articles',
      reads: { reading, passages, searchFault },
      writes: { faqFindings: findings },
      retryable: true,
      run: (input, { release }) => {
        const wording = wordingsOf(release).in(input.reading.language);
        const faqFindings = input.reading.questions.map((question, index) => {
          const found = input.passages[index];
          if (!found) {
            const summary = `No article answers: ${clip(question, 300)} ${input.searchFault ?? ''}`.trim();
            return plainFinding('no-article', { handOff: { reason: 'no_answer', summary } });
          }
          const said = wording.say('article', { article: found.text }, `the article ${found.id}`);
          return plainFinding(`article:${found.id}`, { statements: [said] });
        });
        return done({ faqFindings });
      },
    }),
  ];

  constructor(
    private readonly tools: KnowledgeTools,
    private readonly reader: ToolReader,
    private readonly model: ModelSearch,
  ) {}

  /** A question such as "How many days do I have?" leans on the one before, and is answered by the same passage. */
  private async byRules(questions: readonly string[], context: NodeContext) {
    const found: (Passage | null)[] = [];
    for (const query of questions) {
      const hits = dataOf([await this.reader.read(this.tools.search, { query }, context)]);
      const before = found.at(-1);
      const terms = termsOf(query).length;
      const leans = before && (terms === 0 || (terms === 1 && hits.some(({ id }) => id === before.id)));
      found.push(leans ? before : (hits.find((hit) => hit.confident) ?? null));
    }
    return found;
  }
}
