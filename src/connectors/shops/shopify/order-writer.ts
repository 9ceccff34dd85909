import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CallError } from '../../../harness/result.js';
import type { Booking, WriteAnswer } from '../../../harness/tools/tool.js';
import { clip } from '../../../platform/text.js';
import { beforeSending, notDoneIfUnsent } from '../../http.js';
import { bookingOf, type ActionRequest, type ShopAction } from '../shop.js';
import { operation, SERVICE, TurnedAway, type AdminApi } from './admin-api.js';
import { actionsOf, actionsOfRefund } from './order-actions.js';
import { isPaidOffline } from './order-mapping.js';
import { REFUND, refund, type ShopifyOrder } from './order-query.js';
import type { OrderReader } from './order-reader.js';
import { planCancel, planRefund, type Plan } from './write-plan.js';

type Answer = WriteAnswer<ShopAction>;
type Ready = { readonly order: ShopifyOrder; readonly variables: object };

/** The pauses between looks at an order whose cancellation is under way. */
const CANCEL_PAUSES_MS = [200, 600, 1500];
/** A user error that speaks of an earlier request, or of a fault, and so refuses nothing. A refund's has no code. */
const UNSETTLED = /idempoten|concurrent|(request|cancel\w*) .*in progress|being (processed|cancel)|INTERNAL_ERROR/i;

const userErrors = z.array(z.object({ message: z.string(), code: z.string().optional() }));

export const createRefund = operation(
  `mutation CreateRefund($input: RefundInput!, $key: String!) {
    refundCreate(input: $input) @idempotent(key: $key) { refund { ${REFUND} } userErrors { message } }
  }`,
  z.object({ refundCreate: z.object({ refund: refund.optional(), userErrors }) }),
);

export const cancelOrder = operation(
  `mutation CancelOrder($id: ID!, $note: String!) {
    orderCancel(
      orderId: $id, reason: CUSTOMER, restock: true, notifyCustomer: false, staffNote: $note,
      refundMethod: { originalPaymentMethodsRefund: true }
    ) { orderCancelUserErrors { code message } }
  }`,
  z.object({ orderCancel: z.object({ orderCancelUserErrors: userErrors }) }),
);

/** Refunds and cancels. Any request may be the repeat of one whose answer was lost, and which may yet land. */
export class OrderWriter {
  constructor(
    private readonly api: AdminApi,
    private readonly reader: OrderReader,
  ) {}

  async perform(orderId: string, request: ActionRequest, signal: AbortSignal): Promise<Answer> {
    const ready = await beforeSending(this.prepare(orderId, request, signal)).catch(notDoneIfUnsent);
    if ('outcome' in ready) return ready;
    const { order, variables } = ready;

    if (request.type === 'refund') {
      const sent = await this.api.run(createRefund, variables, signal).catch(notDoneIfNotRun);
      if ('outcome' in sent) return sent;
      const { refund: made, userErrors: errors } = sent.refundCreate;
      if (!made) return this.refused(orderId, request, reasonOf(errors), signal);
      await this.reader.completeRefund(made, signal);
      return answerOf(actionsOfRefund(made, order.presentmentCurrencyCode)[0]!);
    }

    const sent = await this.api.run(cancelOrder, variables, signal).catch(notDoneIfNotRun);
    if ('outcome' in sent) return sent;
    const errors = sent.orderCancel.orderCancelUserErrors;
    if (errors.length > 0) return this.refused(orderId, request, reasonOf(errors), signal);
    return this.awaitCancellation(orderId, request, 'note' in variables ? String(variables.note) : '', signal);
  }

  private async prepare(orderId: string, request: ActionRequest, signal: AbortSignal): Promise<Answer | Ready> {
    const order = await this.reader.order(orderId, signal);
    if (!order) return declined('Shopify does not show the order. It may be more than 60 days old.');
    const earlier = bookedOn(order, request);
    if (earlier) return earlier;
    if (isPaidOffline(order)) return { outcome: 'delegated' };
    const plan = await this.plan(order, request, signal);
    return 'refusal' in plan ? this.refused(orderId, request, plan.refusal, signal) : { order, ...plan };
  }

  private async plan(order: ShopifyOrder, request: ActionRequest, signal: AbortSignal): Promise<Plan> {
    const { presentmentCurrencyCode: currency } = order;
    if ((request.currency ?? currency) !== currency) return { refusal: `The order was paid in ${currency}.` };
    if (request.type === 'refund') return planRefund(this.api, order, request, signal);
    if (request.type === 'cancel_order') return planCancel(this.api, order, request, signal);
    return { refusal: `Deskhand cannot do ${request.type} in Shopify.` };
  }

  /** The ground for a refusal may be that an earlier request of ours has just landed. */
  private async refused(orderId: string, request: ActionRequest, reason: string, signal: AbortSignal) {
    return bookedOn(await this.reader.order(orderId, signal), request) ?? declined(reason);
  }

  /** Shopify cancels in a job that may fail without a word, so only the order itself proves a cancellation. */
  private async awaitCancellation(
    orderId: string,
    request: ActionRequest,
    staffNote: string,
    signal: AbortSignal,
  ): Promise<Answer> {
    for (const pause of CANCEL_PAUSES_MS) {
      if (!(await sleep(pause, true, { signal }).catch(() => false))) break;
      const order = await this.reader.order(orderId, signal);
      const booked = bookedOn(order, request);
      if (booked) return booked;
      // Without its note it could not be followed up, so it counts only when it is complete.
      const unnoted =
        order && !order.cancellation?.staffNote && bookedOn({ ...order, cancellation: { staffNote } }, request);
      if (unnoted && unnoted.outcome === 'done') return unnoted;
    }
    throw new CallError('timeout', `${SERVICE} has not finished cancelling the order`);
  }
}

const declined = (message: string): Booking<ShopAction> => ({ outcome: 'declined', message: clip(message, 500) });

function bookedOn(order: ShopifyOrder | undefined, { reference }: ActionRequest) {
  const action = order && actionsOf(order).find((booked) => booked.reference === reference);
  return action && answerOf(action);
}

const answerOf = (action: ShopAction): Booking<ShopAction> =>
  action.status === 'failed'
    ? declined('Shopify has recorded it, but did not pay back the approved amount. See the order for what it did pay.')
    : bookingOf(action);

function reasonOf(errors: z.output<typeof userErrors>): string {
  if (errors.length === 0 || errors.some(({ code = '', message }) => UNSETTLED.test(`${code} ${message}`))) {
    throw new CallError('unavailable', `${SERVICE} has not said what became of the request`);
  }
  return errors.map(({ message }) => message).join('; ');
}

function notDoneIfNotRun(error: unknown) {
  if (error instanceof TurnedAway) return { outcome: 'not_done', message: error.message, retry: false } as const;
  return notDoneIfUnsent(error);
}
