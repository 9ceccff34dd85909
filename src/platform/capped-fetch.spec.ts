import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { AnswerTooLong, cappedFetch } from './capped-fetch.js';

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

test('an answer at the cap is passed on as it came', async () => {
  const url = await serve((_, response) => response.writeHead(429, { 'retry-after': '3' }).end('x'.repeat(1000)));
  const answer = await cappedFetch(1000)(url);
  expect([answer.status, answer.url, answer.headers.get('retry-after')]).toEqual([429, url, '3']);
  expect(await answer.text()).toHaveLength(1000);
});

test('an endless answer fails, and its connection is dropped', async () => {
  let dropped: Promise<unknown> | undefined;
  const url = await serve((_, response) => {
    const more = () => response.write('x'.repeat(100_000));
    dropped = once(response.on('drain', more), 'close');
    more();
  });
  await expect((await cappedFetch(1_000_000)(url)).text()).rejects.toThrow(AnswerTooLong);
  await dropped;
});

test('a compressed answer is measured as it unpacks', async () => {
  const url = await serve((_, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('x'.repeat(1_000_000))),
  );
  await expect((await cappedFetch(10_000)(url)).text()).rejects.toThrow('the answer is over 10,000 bytes');
});
