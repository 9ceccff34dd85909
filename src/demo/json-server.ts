import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '../platform/text.js';

export interface Call {
  readonly method: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

/** A status and a JSON body; or `drop`, to end the connection with no answer. */
export type Answer = readonly [status: number, body?: unknown, headers?: Record<string, string>] | 'drop';

export interface JsonServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves JSON, or a `Buffer` as it is, on a free port of the loopback address. */
export async function serveJson(handle: (call: Call) => Answer | Promise<Answer>): Promise<JsonServer> {
  const server = createServer((request, response) => {
    const { method = '', url = '', headers } = request;
    void buffer(request)
      .then((body) => handle({ method, url: new URL(url, 'http://127.0.0.1'), headers, body }))
      .catch((error: unknown): Answer => [500, { message: messageOf(error) }])
      .then((answer) => {
        if (answer === 'drop') return void request.socket.destroy();
        const [status, body = {}, extra] = answer;
        const sent = Buffer.isBuffer(body) ? body : `${JSON.stringify(body)}\n`;
        response.writeHead(status, { 'content-type': 'application/json', ...extra }).end(sent);
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
