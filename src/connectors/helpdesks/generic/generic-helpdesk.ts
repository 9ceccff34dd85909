import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import { CallError } from '../../../harness/result.js';
import type { WriteAnswer } from '../../../harness/tools/tool.js';
import { httpUrl, isSuccess, notDoneIfUnsent, request, type HttpAnswer } from '../../http.js';
import type { HandOffNote, Helpdesk, Reply, Webhook } from '../helpdesk.js';
import { readEvent } from './generic-events.js';
import { signatureProblem, signedHeaders, webhookSecret } from './standard-webhooks.js';

const SERVICE = 'the helpdesk';
const FINAL = new Set([409, 410, 422]);

export const genericHelpdeskSettings = z.strictObject({
  kind: z.literal('generic'),
  secret: webhookSecret,
  replyUrl: httpUrl,
  replySecret: webhookSecret,
});

/** Any helpdesk that can send and take Standard Webhooks. */
export class GenericHelpdesk implements Helpdesk {
  constructor(private readonly settings: z.output<typeof genericHelpdeskSettings>) {}

  receive(body: Buffer, headers: IncomingHttpHeaders): Webhook {
    const problem = signatureProblem(this.settings.secret, body, headers);
    return problem === undefined ? readEvent(body, String(headers['webhook-id'])) : { kind: 'unauthentic', problem };
  }

  reply(reply: Reply, key: string, signal: AbortSignal) {
    return this.post({ type: 'reply', data: { ...reply, replyId: key } }, key, signal);
  }

  handOff(note: HandOffNote, key: string, signal: AbortSignal) {
    return this.post({ type: 'handoff', data: note }, key, signal);
  }

  private post(event: object, key: string, signal: AbortSignal): Promise<WriteAnswer<null>> {
    const body = JSON.stringify(event);
    const init = { method: 'POST', body, headers: signedHeaders(this.settings.replySecret, key, body), signal };
    return request(SERVICE, this.settings.replyUrl, init).then(outcomeOf, notDoneIfUnsent);
  }
}

function outcomeOf(answer: HttpAnswer): WriteAnswer<null> {
  const { status } = answer;
  if (isSuccess(answer)) return { outcome: 'done', result: null };
  if (status < 500) return { outcome: 'not_done', message: `${SERVICE} answered ${status}`, retry: !FINAL.has(status) };
  throw CallError.fromStatus(SERVICE, status);
}
