import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeContext, NodeKind } from '../../../graph/node.js';
import type { CodedError } from '../../../harness/result.js';
import { ToolReader } from '../../../harness/tools/tool-reader.js';
import { passage } from '../../../knowledge/passage.js';
import type { Passage } from '../../../knowledge/passage.js';
import { termsOf } from '../../../knowledge/terms.js';
import { wordingsOf } from '../../../languages/wordings.js';
import { OrderTools } from '../../../orders/order-tools.js';
import { clip } from '../../../platform/text.js';
import { conversation } from '../../../tickets/conversation.js';
import { callFailure, dataOf, firstError } from '../../call-failure.js';
import { KnowledgeTools } from '../../knowledge-tools.js';
import { reading } from '../../understand/reading.js';
import { findings, plainFinding } from '../finding.js';
import type { Finding } from '../finding.js';
import { answerFrom } from './answers.js';
import type { Found } from './answers.js';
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
      run: async ({ reading: { questions, answers } }, context) =>
        done({
          passages: answers?.map((found) => found.passages[0] ?? null) ?? (await this.byRules(questions, context)),
        }),
    }),

    nodeKind({
      name: 'search-by-model',
      reads: { reading, passages },
      writes: { passages, searchFault },
      retryable: true,
      run: async ({ reading: { questions, answers }, passages: known }, context) => {
        const open = questions.filter((_, index) => !known[index]);
        if (answers || open.length === 0 || !this.model.isAvailable) return done({ passages: known });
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
      reads: { conversation, reading, passages, searchFault },
      writes: { faqFindings: findings },
      retryable: true,
      run: async (input, context) => {
        const { language, questions, answers } = input.reading;
        const wording = wordingsOf(context.release).in(language);
        const faqFindings: Finding[] = [];
        for (const [index, question] of questions.entries()) {
          const named = answers?.[index] ?? {
            passages: [input.passages[index] ?? []].flat(),
            products: [],
            orderIds: [],
          };
          const orders = await this.ordersOf(input.conversation.requester.verified ? named.orderIds : [], context);
          if ('code' in orders) return callFailure(orders);
          const answer = answerFrom({ ...named, orders }, wording);
          const summary = `No article answers: ${clip(question, 300)} ${input.searchFault ?? ''}`.trim();
          faqFindings.push(answer ?? plainFinding('no-article', { handOff: { reason: 'no_answer', summary } }));
        }
        return done({ faqFindings });
      },
    }),
  ];

  constructor(
    private readonly tools: KnowledgeTools,
    private readonly reader: ToolReader,
    private readonly model: ModelSearch,
    private readonly shop: OrderTools,
  ) {}

  private async ordersOf(ids: readonly string[], context: NodeContext): Promise<Found['orders'] | CodedError> {
    const reads = await Promise.all(
      ids.map((orderId) =>
        Promise.all([
          this.reader.read(this.shop.getOrder, { orderId }, context),
          this.reader.read(this.shop.getShipments, { orderId }, context),
        ]),
      ),
    );
    const found = reads.flatMap(([order, parcels]) =>
      order.kind === 'data' ? [{ order: order.data, shipments: dataOf([parcels]) }] : [],
    );
    return firstError(reads.flat()) ?? found;
  }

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
