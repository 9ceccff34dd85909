import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeContext, NodeKind } from '../../../graph/node.js';
import { ModelGateway } from '../../../harness/model/model-gateway.js';
import type { CodedError } from '../../../harness/result.js';
import { ToolReader } from '../../../harness/tools/tool-reader.js';
import { passage } from '../../../knowledge/passage.js';
import { wordingsOf } from '../../../languages/wordings.js';
import { OrderTools } from '../../../orders/order-tools.js';
import { clip } from '../../../platform/text.js';
import { inEnglish } from '../../../sentences/sentences.js';
import { conversation } from '../../../tickets/conversation.js';
import { callFailure, dataOf, firstError } from '../../call-failure.js';
import { reading } from '../../understand/reading.js';
import type { Sources } from '../../understand/reading.js';
import { findings, plainFinding } from '../finding.js';
import type { Finding } from '../finding.js';
import { answerFrom } from './answers.js';
import type { Found } from './answers.js';
import { ModelSearch } from './model-search.js';
import { missingPrice, variantsAskedIn } from './product-question.js';
import { ruleAnswer, RuleSearch } from './rule-search.js';
import type { RuleAnswer } from './rule-search.js';

/** For each question, the passage that answers it. It is kept whole, since the articles may change under a run. */
const passages = z.array(passage.nullable());
/** For each question, what the rules have found beside that passage. */
const beside = z.array(ruleAnswer).optional();
const searchFault = z.string().optional();

const NOTHING: RuleAnswer = { passages: [], products: [], shown: [] };
const ONLY_AN_ORDER = inEnglish('needs_large_model');

@Injectable()
export class FaqNodes {
  readonly kinds: NodeKind[] = [
    nodeKind({
      name: 'search-articles',
      reads: { conversation, reading },
      writes: { passages, beside },
      retryable: true,
      run: async (input, context) => {
        const { answers } = input.reading;
        if (answers) return done({ passages: answers.map((found) => found.passages[0] ?? null) });
        const found = await this.rules.answer(input, context);
        const rest = found.map((answer) => ({ ...answer, passages: answer.passages.slice(1) }));
        const hasMore = rest.some((answer) => answer.lack ?? answer.passages.length + answer.products.length > 0);
        return done({ passages: found.map((answer) => answer.passages[0] ?? null), ...(hasMore && { beside: rest }) });
      },
    }),

    nodeKind({
      name: 'search-by-model',
      reads: { reading, passages, beside },
      writes: { passages, beside, searchFault },
      retryable: true,
      run: async ({ reading: { questions, answers }, passages: known, beside: more }, context) => {
        const isOpen = (index: number) => !known[index] && !more?.[index]?.products.length;
        const open = questions.filter((_, index) => isOpen(index));
        if (answers || open.length === 0 || !this.model.isAvailable) return done({ passages: known });
        const searched = await this.model.answer(open, context);
        if (searched.kind === 'failed') {
          return done({ passages: known, searchFault: inEnglish('model_did_not_search', { cause: searched.cause }) });
        }
        const found = [...searched.passages];
        const now = known.map((own, index) => (isOpen(index) ? (found.shift() ?? null) : own));
        const rest = more?.map((answer, index) => (isOpen(index) && now[index] ? NOTHING : answer));
        return done({ passages: now, ...(rest && { beside: rest }) });
      },
    }),

    nodeKind({
      name: 'quote-articles',
      reads: { conversation, reading, passages, beside, searchFault },
      writes: { faqFindings: findings },
      retryable: true,
      run: async (input, context) => {
        const { language, questions, answers } = input.reading;
        const wording = wordingsOf(context.release).in(language);
        const faqFindings: Finding[] = [];
        for (const [index, question] of questions.entries()) {
          const [named, more] = [answers?.[index], input.beside?.[index] ?? NOTHING];
          const ids = input.conversation.requester.verified ? (named?.orderIds ?? []) : [];
          const canWord = this.gateway.has('draft');
          const orders = await this.ordersOf(canWord ? ids : [], context);
          if ('code' in orders) return callFailure(orders);
          const found = named
            ? asAsked(question, named)
            : { ...more, passages: [input.passages[index] ?? [], more.passages].flat() };
          const answer = answerFrom({ ...found, orders }, wording);
          const cause = found.lack ?? (ids.length > 0 && !answer ? ONLY_AN_ORDER : input.searchFault);
          const summary = inEnglish('no_article', { said: `${clip(question, 300)} ${cause ?? ''}` }).trim();
          const handOff = answer && !found.lack ? null : { reason: 'no_answer', summary };
          faqFindings.push({ ...(answer ?? plainFinding('no-article', {})), handOff });
        }
        return done({ faqFindings });
      },
    }),
  ];

  constructor(
    private readonly rules: RuleSearch,
    private readonly model: ModelSearch,
    private readonly reader: ToolReader,
    private readonly shop: OrderTools,
    private readonly gateway: ModelGateway,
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
}

/** What a model has named for a question, with each product cut down to the variants that the question names. */
function asAsked(question: string, named: Sources): RuleAnswer {
  const shown = named.products.map((product) => ({ ...product, variants: variantsAskedIn(question, product) }));
  return { ...named, shown, lack: shown.map((product) => missingPrice(question, product)).find(Boolean) };
}
