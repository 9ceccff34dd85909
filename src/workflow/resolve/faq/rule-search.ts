import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { product } from '../../../connectors/shops/product.js';
import type { Product } from '../../../connectors/shops/product.js';
import { ToolReader } from '../../../harness/tools/tool-reader.js';
import { passage } from '../../../knowledge/passage.js';
import type { Passage } from '../../../knowledge/passage.js';
import { termsOf } from '../../../knowledge/terms.js';
import { OrderTools } from '../../../orders/order-tools.js';
import type { CallContext } from '../../../platform/call-context.js';
import { clip } from '../../../platform/text.js';
import { inEnglish } from '../../../sentences/sentences.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { dataOf } from '../../call-failure.js';
import { KnowledgeTools } from '../../knowledge-tools.js';
import type { Reading } from '../../understand/reading.js';
import { productNamedIn } from './named-product.js';
import { answerAbout, asksPrice } from './product-question.js';
import type { ProductAnswer } from './product-question.js';

export const ruleAnswer = z.object({
  passages: z.array(passage),
  products: z.array(product),
  /** The products, cut down to what was asked. */
  shown: z.array(product),
  /** Why a person must answer the question, or the rest of it. */
  lack: z.string().optional(),
});
export type RuleAnswer = z.output<typeof ruleAnswer>;

/** What answers one part of a question. */
interface Part extends ProductAnswer {
  readonly text: string;
  readonly passage?: Passage;
  readonly product?: Product;
}

const MOST_PARTS = 3;
const MOST_SEARCH_WORDS = 12;
const NEXT_QUESTION =
  /,? (?:and|also),? (?=(?:how|what|when|where|which|is|are|do|does|can|will)\b)|(?<=[吗呢]|多少钱?|多久)[,，]/i;
const POINTS_BACK = /\b(?:it|they|them|these|those)\b|它|[这那][款个件]/i;

/** Answers questions with no model: from the catalogue where a product accounts for the question, else from an article. */
@Injectable()
export class RuleSearch {
  constructor(
    private readonly reader: ToolReader,
    private readonly articles: KnowledgeTools,
    private readonly shop: OrderTools,
  ) {}

  async answer(ticket: { conversation: Conversation; reading: Reading }, context: CallContext): Promise<RuleAnswer[]> {
    const { conversation, reading } = ticket;
    const lastTurn = conversation.earlier?.thread?.findLast(({ from }) => from === 'customer')?.text;
    const background = [reading.text, lastTurn ?? conversation.subject];
    const answers: RuleAnswer[] = [];
    let before: Part | undefined;
    for (const question of reading.questions) {
      const texts = question.split(NEXT_QUESTION).filter((text) => /\p{L}/u.test(text));
      const parts: Part[] = [];
      for (const text of texts.length > MOST_PARTS ? [question] : texts) {
        const listed = await this.fromCatalogue(text, before, background, context);
        const quoted = listed?.product ? undefined : await this.fromArticles(text, before?.passage, context);
        before = quoted ? { text, passage: quoted } : { text, ...listed };
        parts.push(before);
      }
      answers.push(joined(parts));
    }
    return answers;
  }

  /** A question such as "How many days do I have?" leans on the one before, and is answered by the same passage. */
  private async fromArticles(query: string, before: Passage | undefined, context: CallContext) {
    const hits = dataOf([await this.reader.read(this.articles.search, { query }, context)]);
    const terms = termsOf(query).length;
    const leans = before && (terms === 0 || (terms === 1 && hits.some(({ id }) => id === before.id)));
    return leans ? before : hits.find((hit) => hit.confident);
  }

  private async fromCatalogue(
    text: string,
    before: Part | undefined,
    background: readonly string[],
    context: CallContext,
  ): Promise<Omit<Part, 'text'> | undefined> {
    if (!this.shop.hasCatalogue) return undefined;
    // What "it" costs may be the postage or the wrapping that the same message speaks of.
    const mayLean = !before && POINTS_BACK.test(text) && !asksPrice(text);
    const earlier = before?.product && answerAbout(before.product, text, before.text) && before.product;
    let named: Awaited<ReturnType<RuleSearch['productIn']>> = earlier;
    for (const source of [text, ...(mayLean ? background : [])]) named ??= await this.productIn(source, context);
    if (typeof named === 'string') return { lack: named };
    const about = earlier ? before.text : '';
    if (!named || !answerAbout(named, text, about)) return undefined;

    // A search may lag behind the stock.
    const read = await this.reader.read(this.shop.getProduct, { productId: named.id }, context, { fresh: true });
    if (read.kind === 'error') return { lack: unread(read.code) };
    if (read.kind === 'empty') return { product: named, lack: inEnglish('product_gone', { product: named.title }) };
    const answer = answerAbout(read.data, text, about);
    return answer && { ...answer, product: read.data };
  }

  /** The product that the text names, or why that cannot be told. */
  private async productIn(text: string, context: CallContext): Promise<Product | string | undefined> {
    const words = keyWordsOf(text);
    if (!words) return undefined;
    const found = await this.reader.read(this.shop.searchProducts, { words }, context);
    if (found.kind === 'error') return unread(found.code);
    const named = productNamedIn(text, dataOf([found]));
    return named === 'several' ? inEnglish('several_products') : named;
  }
}

const unread = (code: string) => inEnglish('catalogue_unread', { cause: code });

/** A shop's search takes words as they are written, and Chinese in pairs of characters. */
function keyWordsOf(text: string): string {
  const words = (text.toLowerCase().match(/\p{sc=Latin}{2,30}|\p{sc=Han}+/gu) ?? []).flatMap((word) =>
    /\p{sc=Han}/u.test(word) ? termsOf(word) : termsOf(word).map(() => word),
  );
  return clip([...new Set(words)].slice(0, MOST_SEARCH_WORDS).join(' '), 300);
}

function joined(parts: readonly Part[]): RuleAnswer {
  const answered = parts.filter((part) => part.passage ?? part.shown);
  const open = parts.find((part) => !answered.includes(part));
  const partly =
    open && answered.length > 0 ? inEnglish('reply_leaves_out', { quote: clip(open.text, 150) }) : undefined;
  return {
    passages: [...new Map(parts.flatMap(({ passage: found }) => (found ? [[found.id, found] as const] : []))).values()],
    products: answered.flatMap((part) => part.product ?? []),
    shown: parts.flatMap((part) => part.shown ?? []),
    lack: parts.find((part) => part.lack)?.lack ?? partly,
  };
}
