import { effectOf, kindOf } from '../../actions/kinds.js';
import { describeAction } from '../../orders/order-action.js';
import { digest } from '../../platform/json.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { Request } from '../../tickets/request.js';
import type { Finding } from './finding.js';

const cancels = ({ action }: Finding) => effectOf(action?.type ?? '').uses === 'order';
const isOnWholeOrder = ({ action }: Finding) => action && !action.tool && !action.lines;

/** Each request was decided by itself. This settles what the findings on one order mean for each other. */
export function reconciled(all: readonly Finding[]): Finding[] {
  const byOrder = new Map<string | null, Finding[]>();
  for (const finding of all)
    (byOrder.get(finding.orderId) ?? byOrder.set(finding.orderId, []).get(finding.orderId)!).push(finding);
  const settled = new Map([...byOrder].flatMap(([orderId, some]) => (orderId ? onOneOrder(some) : [])));
  return all.flatMap((finding) => settled.get(finding) ?? finding);
}

/** What stands in the place of each finding. */
function onOneOrder(all: readonly Finding[]): [Finding, Finding[]][] {
  const isCancelled = all.some(cancels);
  const isHandedOver = all.some(({ handOff, about }) => handOff && !about);
  const wantsChange = ({ action, asked }: Finding) =>
    (action?.lines && !effectOf(action.type).uses) || asked?.request.wishes.includes('exchange');
  const isContradicted = isCancelled && all.some(wantsChange);
  const onWhole = all.filter(isOnWholeOrder);

  return all.map((finding) => {
    const { action, about, handOff } = finding;
    if (isContradicted && (cancels(finding) || wantsChange(finding)))
      return [finding, [passedOn(finding, (order) => inEnglish('cancel_and_change', { order }))]];
    // A cancellation makes moot where the order is, where it goes, and which of its lines are not wanted.
    if (isCancelled && !isContradicted && !cancels(finding) && (about || (action && !action.tool)))
      return [finding, []];
    // The hand-off has said all that there is to say of the order's whereabouts.
    if (isHandedOver && about === 'whereabouts')
      return [finding, handOff ? [{ ...finding, statements: [], action: null }] : []];
    const alike = isOnWholeOrder(finding) ? onWhole.filter((other) => other.action!.type === action!.type) : [];
    if (alike.some((other) => digest(other.action) !== digest(action)))
      return [finding, [passedOn(finding, (order) => inEnglish('asked_two_ways', { order, type: action!.type }))]];
    return [finding, alike.length > 0 && alike[0] !== finding ? [] : [finding]];
  });
}

function passedOn({ asked, code: _, ...finding }: Finding, why: (order: string) => string): Finding {
  const number = finding.action?.orderNumber ?? asked?.request.order?.number;
  const handOff = { reason: 'further_claim', summary: why(number ?? '') };
  return { ...finding, action: null, statements: [], asks: false, racing: true, handOff };
}

/** Goods are not sent to an address that the customer has just said is no longer theirs. */
export function notToOldAddress(found: readonly Finding[], asked: readonly Request[]): Finding[] {
  return found.map((finding) => {
    const { action, orderId } = finding;
    const hasMoved = asked.some(({ order, wishes }) => order?.id === orderId && wishes.includes('address'));
    if (!action || !hasMoved || !kindOf(action.type)?.sendsGoods) return finding;
    const summary = inEnglish('to_old_address', { action: describeAction(action) });
    return { ...finding, action: null, statements: [], handOff: { reason: 'change_requested', summary } };
  });
}
