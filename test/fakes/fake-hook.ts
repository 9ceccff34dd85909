import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { newWebhookSecret, signatureProblem } from '../../src/connectors/standard-webhooks.js';

export type Kind = 'wecom' | 'slack' | 'webhook';
export type Reply = readonly [status: number, body?: string, headers?: Record<string, string>];

export interface Try {
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

export interface WebhookBody {
  type: string;
  timestamp: string;
  data: { title: string; lines: string[]; link?: string; items: Record<string, unknown>[] };
}

/** The secret part of every fake hook's URL. */
export const KEY = 'hush-hook-key';

export const errcode = (code: number): Reply => [200, JSON.stringify({ errcode: code, errmsg: `about ${KEY}` })];

/** A WeCom robot, a Slack webhook or a receiver of signed webhooks, which refuses what the real one would. */
export class FakeHook {
  readonly secret = newWebhookSecret();
  readonly tries: Try[] = [];
  /** What a chat has shown. */
  readonly texts: string[] = [];
  /** What a receiver has accepted. */
  readonly events: WebhookBody[] = [];
  /** Answers in the hook's place, if it gives a reply. */
  intercept: () => Reply | undefined | Promise<Reply | undefined> = () => undefined;
  url = '';

  private constructor(readonly kind: Kind) {}

  static async start(kind: Kind): Promise<FakeHook> {
    const hook = new FakeHook(kind);
    const server = createServer((request, response) => {
      void text(request).then(async (body) => {
        const tried = { headers: request.headers, body };
        hook.tries.push(tried);
        const [status, answer, headers] = (await hook.intercept()) ?? hook.accept(tried);
        response.writeHead(status, headers).end(answer);
      });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    hook.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/send?key=${KEY}`;
    return hook;
  }

  get settings() {
    const { kind, url, secret } = this;
    return kind === 'webhook' ? { kind, url, secret } : { kind, url };
  }

  /** Gives these replies to the next tries. */
  answer(...replies: Reply[]): void {
    this.intercept = () => replies.shift();
  }

  private accept({ headers, body }: Try): Reply {
    if (headers['content-type'] !== 'application/json') return [415];
    const sent = JSON.parse(body);
    switch (this.kind) {
      case 'wecom':
        if (sent.msgtype !== 'text' || Buffer.byteLength(sent.text.content) > 2048) return errcode(40058);
        this.texts.push(sent.text.content);
        return errcode(0);
      case 'slack':
        if (!sent.text) return [400, 'no_text'];
        this.texts.push(sent.text);
        return [200, 'ok'];
      case 'webhook':
        if (signatureProblem(this.secret, Buffer.from(body), headers)) return [401];
        if (Buffer.byteLength(body) > 20_000) return [413];
        this.events.push(sent);
        return [204];
    }
  }
}
