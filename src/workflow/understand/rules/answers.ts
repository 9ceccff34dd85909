import type { Product } from '../../../connectors/shops/product.js';
import type { Order } from '../../../connectors/shops/shop.js';
import { says, without } from '../../../languages/cues.js';
import type { Asked, Request } from '../../../tickets/request.js';
import { asksForMoney } from '../../../tickets/wishes.js';
import type { Clause } from '../reading.js';
import { newAddressIn } from './addresses.js';
import { hasCue } from './clauses.js';
import { countsIn } from './counts.js';
import { inFull, itemsOf, unitsIn } from './units.js';
import { linesPicked, variantWanted } from './variants.js';
import { namesNothing } from './vocabulary.js';

const EXCLUDES = /\b(?:not|no|except|but|keep\w*|other)\b|[不除留]/;

export interface Answer {
  readonly text: string;
  readonly clauses: readonly Clause[];
  readonly attached: boolean;
}

/** The request that we asked about, with what a short answer picks of the options that we gave. Nothing, where it picks none. */
export function answered(
  { question, request, options }: Asked,
  answer: Answer,
  order: Order,
  products: readonly Product[],
): Request | undefined {
  const { clauses, text, attached } = answer;
  const words = clauses.map((clause) => `${clause.text} ${clause.wanted ?? ''}`).join(', ');
  const wishes = clauses.flatMap((clause) => clause.wishes);
  if (clauses.some(({ declines, numbers }) => declines.length > 0 || numbers.some(({ called }) => called === 'order')))
    return undefined;
  if (request.wishes.includes('address')) {
    const address =
      wishes.every((wish) => wish === 'address') && newAddressIn(text, order.shippingAddress, request.address);
    return address ? { ...request, address } : undefined;
  }
  if (question === 'photo') return attached && wishes.length === 0 ? request : undefined;

  if (request.items === 'unclear') {
    if (clauses.some(hasCue) || EXCLUDES.test(words)) return undefined;
    const offered = order.lines.filter(({ id }) => options.includes(id));
    const [count, ...more] = countsIn(words.replace(/(?<=\bthe (?:[a-z]+ ){1,3})one\b/, ''));
    const lines = namesNothing(words) ? offered : linesPicked(without('courtesy', words), offered);
    if (words.includes('both') && lines.length !== 2 && unitsIn(lines) !== 2) return undefined;
    const isSure = count !== undefined || (lines.length === 1 && (!namesNothing(words) || says('agrees', words)));
    const items = count === 'all' ? inFull(lines) : itemsOf([{ lines, count, plural: false }]);
    return isSure && more.length === 0 && lines.length > 0 && items !== 'unclear' ? { ...request, items } : undefined;
  }

  const [item, ...others] = request.items === 'whole_order' ? [] : request.items;
  const line = order.lines.find(({ id }) => id === item?.lineId);
  if (!item || !line || others.length > 0 || !['which_variant', 'out_of_stock'].includes(question)) return undefined;
  if (wishes.length > 0 && wishes.every(asksForMoney)) return namesNothing(words) ? { ...request, wishes } : undefined;
  if (wishes.some(asksForMoney) || says('conditional', words)) return undefined;
  const product = products.find(({ id }) => id === line.productId);
  // Of a variant that was out of stock, what the answer does not change may be meant, or not.
  const [fromOwn, fromWanted] = [line.variantId, item.to ?? line.variantId].map((variantId) =>
    variantWanted(without('courtesy', words), '', { ...line, variantId }, product),
  );
  const agreed = question === 'which_variant' && options.length === 1 && fromOwn === 'same' && says('agrees', words);
  const to = agreed ? options[0] : typeof fromOwn === 'object' && fromOwn === fromWanted ? fromOwn.id : undefined;
  return to ? { ...request, wishes: ['exchange'], items: [{ ...item, to, quote: text.slice(0, 200) }] } : undefined;
}

/** The one of the `offered` orders that an answer picks: by its age, or by words that only it has. */
export function orderPicked(clauses: readonly Clause[], offered: readonly Order[]): Order | undefined {
  const words = without('courtesy', clauses.map(({ text }) => text).join(', '));
  if (clauses.some(hasCue) || EXCLUDES.test(words)) return undefined;
  const byAge = offered.toSorted((a, b) => Date.parse(a.placedAt) - Date.parse(b.placedAt));
  if (
    /^\W*(?:the |my )?(?:latest|newest|(?:most )?recent)(?: one| order)?\W*$|^最[新近]的?那?[一个单笔]*[。!]?$/.test(
      words,
    )
  )
    return byAge.at(-1);
  const holders = offered.filter(({ lines }) => linesPicked(words, lines).length > 0);
  return holders.length === 1 ? holders[0] : undefined;
}
