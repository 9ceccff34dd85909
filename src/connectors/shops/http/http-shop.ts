import { z } from 'zod';
import { CallError } from '../../../harness/result.js';
import type { WriteAnswer } from '../../../harness/tools/tool.js';
import { validateResult } from '../../../harness/tools/validation.js';
import { duration } from '../../../platform/settings/duration.js';
import { clip } from '../../../platform/text.js';
import { httpUrl, isSuccess, notDoneIfUnsent, request, type HttpAnswer } from '../../http.js';
import { parseWire } from '../../wire.js';
import { ACTION_TYPES, actionType, bookingOf, customerOrder, shipment, shopAction } from '../shop.js';
import type { ActionRequest, OrderKey, Shop, ShopAction } from '../shop.js';

const SERVICE = 'the shop';

export const httpShopSettings = z.strictObject({
  kind: z.literal('http'),
  url: httpUrl,
  token: z.string().regex(/^[ -~]+$/, 'expected printable ASCII on one line'),
  idempotencyWindow: duration.prefault('24h'),
  actions: z.array(actionType).default([...ACTION_TYPES]),
});

/** A shop that implements Deskhand's own four endpoints. */
export class HttpShop implements Shop {
  readonly actions;
  readonly idempotencyWindow;

  constructor(private readonly settings: z.output<typeof httpShopSettings>) {
    this.actions = settings.actions;
    this.idempotencyWindow = settings.idempotencyWindow;
  }

  async findOrders(key: OrderKey, value: string, signal: AbortSignal) {
    const answer = await this.call(`?${key}=${encodeURIComponent(value)}`, { signal });
    return read(answer, z.object({ orders: z.array(customerOrder) })).orders;
  }

  async getOrder(id: string, signal: AbortSignal) {
    const answer = await this.call(`/${encodeURIComponent(id)}`, { signal });
    return answer.status === 404 ? undefined : read(answer, customerOrder);
  }

  async getShipments(orderId: string, signal: AbortSignal) {
    const answer = await this.call(`/${encodeURIComponent(orderId)}/shipments`, { signal });
    return read(answer, z.object({ shipments: z.array(shipment) })).shipments;
  }

  perform(orderId: string, action: ActionRequest, signal: AbortSignal): Promise<WriteAnswer<ShopAction>> {
    const headers = { 'content-type': 'application/json', 'idempotency-key': action.reference };
    const init = { method: 'POST', body: JSON.stringify(action), signal };
    return this.call(`/${encodeURIComponent(orderId)}/actions`, init, headers).then(outcomeOf, notDoneIfUnsent);
  }

  private call(path: string, init: RequestInit, headers = {}): Promise<HttpAnswer> {
    const { url, token } = this.settings;
    return request(SERVICE, `${url.replace(/\/+$/, '')}/orders${path}`, {
      ...init,
      headers: { ...headers, accept: 'application/json', authorization: `Bearer ${token}` },
    });
  }
}

function outcomeOf(answer: HttpAnswer): WriteAnswer<ShopAction> {
  const { status } = answer;
  if (status === 422) {
    const refusal = z.object({ message: z.string() }).safeParse(jsonOf(answer));
    return { outcome: 'declined', message: clip(refusal.data?.message ?? 'The shop gave no reason.', 500) };
  }
  if (status >= 400 && status < 500 && status !== 409) {
    return { outcome: 'not_done', message: `${SERVICE} answered ${status}`, retry: status === 408 || status === 429 };
  }
  return bookingOf(read(answer, shopAction));
}

function read<T>(answer: HttpAnswer, schema: z.ZodType<T>): T {
  if (!isSuccess(answer)) throw CallError.fromStatus(SERVICE, answer.status);
  const value = jsonOf(answer);
  // A maintenance page or a cut-off body passes, where JSON of the wrong shape does not.
  if (value === undefined) throw new CallError('unavailable', `${SERVICE} did not answer in JSON`);
  return validateResult(schema, value, SERVICE);
}

function jsonOf({ body }: HttpAnswer): unknown {
  try {
    return parseWire(body);
  } catch {
    return undefined;
  }
}
