import { MOST_NAMED } from '../../../orders/order-action.js';
import { labelOf } from '../../../orders/products.js';
import { digest } from '../../../platform/json.js';
import type { Asked } from '../../../tickets/request.js';
import { isRefundWish } from '../../../tickets/wishes.js';
import type { Link } from '../finding.js';
import { linesOffered, variantsOffered } from './case-values.js';
import type { Case } from './case.js';
import type { PolicyContext } from './proposal.js';

/** Our question about a case, with the choices that it offers. */
export function questionOf(question: string, { request, record, units }: Case, { customer }: PolicyContext): Asked {
  if (!record) return { question, request, options: request.among ?? customer.recentOrders };
  if (request.items === 'unclear')
    return {
      question,
      request,
      options: linesOffered(request, record.order)
        .slice(0, MOST_NAMED)
        .map(({ id }) => id),
    };
  // The request's other lines have been dealt with by themselves.
  const items = units.map(({ line, quantity, swap }) => ({ lineId: line.id, quantity, to: swap?.to?.id }));
  const narrowed = request.wishes.some(isRefundWish) ? { ...request, items } : request;
  return { question, request: narrowed, options: variantsOffered(units).map(({ id }) => id) };
}

/** Whether an answer has brought the request no further. */
export function isSameQuestion(one: Asked, other: Asked): boolean {
  const essence = ({ question, options, request: { order, unknownNumber, wishes, problem, items, address } }: Asked) =>
    digest([question, options, order, unknownNumber, wishes, problem, items, address]);
  return essence(one) === essence(other);
}

/** For the reviewer: what the customer's words were taken to mean. */
export function linksOf({ request: { items }, units }: Case): Link[] {
  return units.flatMap(({ line, swap }) => {
    const words = Array.isArray(items) && items.find(({ lineId }) => lineId === line.id)?.quote;
    const to = swap?.to && swap.to !== swap.from ? ` → ${labelOf(swap.to)}` : '';
    return words ? [{ words, thing: line.name + to }] : [];
  });
}
