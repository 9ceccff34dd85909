import { Injectable } from '@nestjs/common';
import type { Product } from '../../../connectors/shops/product.js';
import { ToolReader } from '../../../harness/tools/tool-reader.js';
import { passage } from '../../../knowledge/passage.js';
import type { Passage } from '../../../knowledge/passage.js';
import { termsOf } from '../../../knowledge/terms.js';
import { OrderTools } from '../../../orders/order-tools.js';
import type { FoundOrder } from '../../../orders/order-tools.js';
import type { CallContext } from '../../../platform/call-context.js';
import { clip } from '../../../platform/text.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { dataOf } from '../../call-failure.js';
import { KnowledgeTools } from '../../knowledge-tools.js';
import { productsOf } from '../../read-products.js';
import type { Reading } from '../reading.js';
import { lookUpOrders } from '../verify/find-orders.js';
import type { SourceFinder } from '../verify/verify-reading.js';
import type { Grounds } from '../verify/verify-request.js';

const MOST_ORDERS = 10;
const MOST_PRODUCTS = 24;
const MOST_SEARCHED = 3;
const MOST_PASSAGES = 5;
const MOST_QUESTIONS = 4;
const MOST_SEARCH_WORDS = 12;

/** What a model is shown with a ticket, each list with the most likely first. */
export interface Records {
  readonly orders: readonly FoundOrder[];
  readonly products: readonly Product[];
  readonly passages: readonly Passage[];
}

/** Fetches what usually lets a model read a ticket in one call, and whatever else its reading then points at. */
@Injectable()
export class RecordFinder {
  constructor(
    private readonly reader: ToolReader,
    private readonly shop: OrderTools,
    private readonly knowledge: KnowledgeTools,
  ) {}

  /** The read tools by which the model can look further. */
  toolsFor(hasOlderOrders: boolean): string[] {
    const { shop, knowledge } = this;
    const more = [hasOlderOrders && shop.searchOrders, shop.hasCatalogue && shop.searchProducts];
    return [knowledge.search, knowledge.read, ...more].flatMap((tool) => (tool ? tool.name : []));
  }

  async gather(ticket: { conversation: Conversation; reading: Reading }, context: CallContext) {
    const { conversation, reading } = ticket;
    const [lookups, passages] = await Promise.all([
      lookUpOrders(ticket, this.reader, this.shop, context),
      this.passagesFor(reading, context),
    ]);
    if ('code' in lookups) return lookups;
    const quoted = [...lookups.quoted.values()].filter((target) => typeof target !== 'string');
    const all = [...new Set([...quoted, ...lookups.candidates, ...lookups.own])];
    const orders = all.slice(0, Math.max(MOST_ORDERS, quoted.length));

    const live = conversation.requester.verified ? orders.filter(({ status }) => status !== 'cancelled') : [];
    const ids = [...new Set(live.flatMap(({ lines }) => lines.flatMap(({ productId }) => productId ?? [])))];
    const [bought, sought] = await Promise.all([
      productsOf(
        ids.slice(0, MOST_PRODUCTS).map((productId) => ({ productId })),
        this.reader,
        this.shop,
        context,
      ),
      questionsIn(reading).length > 0 || all.length === 0
        ? this.search(keyWordsOf(conversation, reading), context)
        : [],
    ]);
    if (bought.kind === 'error') return bought;
    const products = new Map(
      [...bought.data, ...sought.slice(0, MOST_SEARCHED)].map((product) => [product.id, product]),
    );

    const grounds: Omit<Grounds, 'texts' | 'open' | 'verified'> & SourceFinder = {
      orders: all,
      notLookedUp: lookups.notLookedUp,
      productOf: async (line) =>
        products.get(line.productId ?? '') ?? dataOf([await productsOf([line], this.reader, this.shop, context)])[0],
      product: async (title) => {
        const isIt = (product: Product) => product.title.toLowerCase() === title.toLowerCase();
        return [...products.values()].find(isIt) ?? (await this.search(title, context)).find(isIt);
      },
      passage: async (id) => {
        const found = await this.reader.read(this.knowledge.read, { id }, context);
        return found.kind === 'data' ? found.data : undefined;
      },
    };
    const records: Records = { orders, products: [...products.values()], passages };
    return { records, grounds };
  }

  private async passagesFor(reading: Reading, context: CallContext): Promise<Passage[]> {
    const queries = [...new Set([...questionsIn(reading), reading.text])].filter(Boolean);
    const found = await Promise.all(
      queries.map((query) => this.reader.read(this.knowledge.search, { query }, context)),
    );
    const ranked = found.flatMap((result) => dataOf([result]).map((hit, rank) => ({ hit, rank })));
    const best = ranked.toSorted((a, b) => a.rank - b.rank).map(({ hit }) => [hit.id, passage.parse(hit)] as const);
    return [...new Map(best).values()].slice(0, MOST_PASSAGES);
  }

  private async search(words: string, context: CallContext): Promise<Product[]> {
    if (!this.shop.hasCatalogue || !words) return [];
    return dataOf([await this.reader.read(this.shop.searchProducts, { words: clip(words, 300) }, context)]);
  }
}

/** In any language, which the rules' own list is not. */
const questionsIn = ({ text }: Reading) =>
  text
    .split(/(?<=[.!?。！？\n])/)
    .filter((sentence) => /[?？]$/.test(sentence))
    .slice(0, MOST_QUESTIONS)
    .map((sentence) => sentence.trim());

function keyWordsOf({ subject }: Conversation, { text }: Reading): string {
  const words = new Set(`${subject} ${text}`.toLowerCase().match(/\p{sc=Latin}{3,30}|\p{sc=Han}{2,8}/gu));
  return [...words]
    .filter((word) => termsOf(word).length > 0)
    .slice(0, MOST_SEARCH_WORDS)
    .join(' ');
}
