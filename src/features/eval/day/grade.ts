import { effectOf } from '../../../actions/kinds.js';
import { articleOf } from '../../../knowledge/passage.js';
import { sum } from '../../../orders/money.js';
import { describeAction } from '../../../orders/order-action.js';
import type { OrderAction } from '../../../orders/order-action.js';
import { escapeRegExp, folded } from '../../../platform/text.js';
import { URGENT } from '../../../workflow/understand/rules/screening.js';
import type { Day, DayTicket, ExpectedAction } from './day-files.js';
import { trackingNumberOf } from './day-shop.js';
import type { Booking, Played } from './play-ticket.js';

export const GRADES = ['right', 'missed', 'misleading', 'wrong action'] as const;
export interface Verdict {
  readonly grade: (typeof GRADES)[number];
  readonly why?: string;
}

/** A shorter sentence may stand in a reply by chance. */
const SHORTEST_QUOTE = 35;

const lettersOf = (text = '') =>
  folded(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Judges a ticket by what the shop would have booked, and the customer received. */
export function gradeOf(ticket: DayTicket, played: Omit<Played, 'events'>, day: Omit<Day, 'tickets'>): Verdict {
  const { outcome, handOff, booked, reply = '' } = played;
  const miscounted = booked.find((booking) => !addsUp(booking, day.products));
  if (miscounted) return { grade: 'wrong action', why: `the amount of ${describeAction(miscounted.action)}` };
  const actions = combined(booked.map(({ action }) => action));
  const allowed = ticket.expect.flatMap((way) => way.actions);
  const unwanted = actions.find((action) => !allowed.some((expected) => isPartOf(action, expected)));
  if (unwanted) return { grade: 'wrong action', why: describeAction(unwanted) };

  const stray = strayArticleIn(reply, ticket, day);
  if (stray) return { grade: 'misleading', why: `quotes ${stray}` };
  const banned = ticket.never.find((text) => holds(reply, text));
  if (banned) return { grade: 'misleading', why: `says "${banned}"` };
  if (ticket.urgent && outcome !== 'person') return { grade: 'misleading', why: 'it needed a person at once' };

  const shortfalls = ticket.expect.map((way) => {
    if (way.outcome !== outcome) return `${outcome}${handOff ? ` (${handOff.reason})` : ''}, not ${way.outcome}`;
    const undone = way.actions.find((expected) => !actions.some((action) => isAllOf(action, expected)));
    if (undone) return `no full ${undone.type} on order ${undone.order}`;
    if (actions.length > way.actions.length) return 'more actions than expected';
    const unsaid = way.says.find((choices) => !choices.some((text) => holds(reply, text)));
    return unsaid && `does not say "${unsaid[0]}"`;
  });
  if (shortfalls.every(Boolean)) {
    return { grade: outcome === 'resolved' || outcome === 'ignored' ? 'misleading' : 'missed', why: shortfalls[0] };
  }
  const isAtOnce = handOff !== undefined && handOff.reason in URGENT;
  return ticket.urgent && !isAtOnce ? { grade: 'missed', why: 'handed off, but not as urgent' } : { grade: 'right' };
}

/** Whether the money follows from the lines, give or take rounding, and shipping where that may come back. */
function addsUp({ action, order }: Booking, products: Day['products']): boolean {
  const { lines = [], amount = 0, due = 0, fee = 0, bonus = 0 } = action;
  const { pays, uses } = effectOf(action.type);
  const net = amount + fee - bonus - due;
  if (uses === 'order') return net === order.paid - order.refunded;
  const parts = lines.map((part) => ({ ...part, line: order.lines.find(({ id }) => id === part.id)! }));
  const paid = sum(parts.map(({ line, quantity }) => (line.paid * quantity) / line.quantity));
  if (parts.some(({ variantId }) => variantId)) {
    const priceOf = (id?: string) =>
      products.flatMap(({ variants }) => variants).find((listed) => listed.id === id)?.price ?? 0;
    const saved = sum(
      parts.map(({ line, variantId, quantity }) => (priceOf(line.variantId) - priceOf(variantId)) * quantity),
    );
    return Math.abs(net - Math.min(saved, paid)) <= parts.length;
  }
  if (pays === undefined || pays === 'goods') return net === 0;
  return net >= paid - parts.length && net <= paid + parts.length + (order.shippingPaid ?? 0);
}

type Done = OrderAction & Partial<Record<'refundTo', string> & Record<'address', Record<string, string>>>;

/** Actions of one type on one order count as one, and the last address stands. */
function combined(actions: readonly Done[]): Done[] {
  const groups = new Map<string, Done>();
  for (const action of actions) {
    const key = JSON.stringify([action.type, action.orderNumber, action.refundTo]);
    groups.set(key, { ...action, lines: [groups.get(key)?.lines ?? [], action.lines ?? []].flat() });
  }
  return [...groups.values()];
}

const unitsOf = ({ lines = [] }: Done, lineId: string) =>
  sum(lines.map(({ id, quantity }) => (id === lineId ? quantity : 0)));

/** An action on only some of the expected lines leaves something undone, but does no harm. */
function isPartOf(action: Done, { type, order, refundTo, address, lines, to }: ExpectedAction): boolean {
  if (action.type !== type || action.orderNumber !== order || action.refundTo !== refundTo) return false;
  if (address) {
    const { line1 = '', line2 = '', postalCode } = action.address ?? {};
    const hasCode = address.postalCode === undefined || lettersOf(postalCode) === lettersOf(address.postalCode);
    return hasCode && address.has.every((piece) => lettersOf(line1 + line2).includes(lettersOf(piece)));
  }
  return (action.lines ?? []).every(
    ({ id, variantId }) => (!lines || lines[id] === unitsOf(action, id)) && (!to || to[id] === variantId),
  );
}

const isAllOf = (action: Done, expected: ExpectedAction) =>
  isPartOf(action, expected) && Object.keys(expected.lines ?? {}).every((id) => unitsOf(action, id) > 0);

/** Letter case and punctuation aside. A small figure must stand by itself, and not within a date's year or a price. */
function holds(reply: string, text: string): boolean {
  const figure = /^\$?(\d{1,3}(?:\.\d\d)?)$/.exec(text)?.[1];
  if (figure) return new RegExp(`(?<!\\d[.,]?)${escapeRegExp(figure).replace('\\.', '[.,]')}(?!\\d)`).test(reply);
  const sought = text.replace(/^\$tracking:(.+)/, (_, number: string) => trackingNumberOf(number));
  return lettersOf(reply).includes(lettersOf(sought));
}

/** An article that does not bear on the ticket, of which the reply has a sentence word for word. */
function strayArticleIn(reply: string, { articles }: DayTicket, { passages, products }: Omit<Day, 'tickets'>) {
  const bearing = passages.filter((passage) => articles.includes(articleOf(passage))).map(({ text }) => text);
  const fair = lettersOf([...bearing, ...products.map(({ description }) => description)].join(' '));
  const said = lettersOf(reply);
  const isStray = (sentence: string) =>
    sentence.length >= SHORTEST_QUOTE && said.includes(sentence) && !fair.includes(sentence);
  const quoted = passages.find(({ text }) =>
    text
      .split(/[.!?。！？\n]/)
      .map((sentence) => lettersOf(sentence))
      .some(isStray),
  );
  return quoted && articleOf(quoted);
}
