import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

/** One pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** A server on loopback that notes the headers of each request. By default it gives the photo. */
export async function photoHost(handle: http.RequestListener = (_, response) => response.end(PNG)) {
  const requests: http.IncomingHttpHeaders[] = [];
  const server = http.createServer((request, response) => (requests.push(request.headers), handle(request, response)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
