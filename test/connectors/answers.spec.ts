import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { ApiClient } from '../../src/connectors/api-client.js';
import { ClientCredentials } from '../../src/connectors/client-credentials.js';
import { notDoneIfUnsent } from '../../src/connectors/http.js';
import { serveJson, type Answer, type Call } from '../../src/demo/json-server.js';
import { patient } from './support.js';

const HUGE = 'x'.repeat(17 * 1024 * 1024);

async function clientOf(answer: (call: Call) => Answer, grant: object = { access_token: 'fetched-token-1' }) {
  const server = await serveJson((call) => (call.url.pathname === '/token' ? [200, grant] : answer(call)));
  onTestFinished(() => server.close());
  const credentials = new ClientCredentials({
    service: 'the shop',
    url: `${server.url}/token`,
    fields: {},
    lifetime: 0,
    headersFor: (token) => ({ authorization: `Bearer ${token}` }),
  });
  const api = new ApiClient('the shop', server.url, credentials);
  return {
    read: () => api.get('/', z.unknown(), { signal: patient() }),
    write: () => api.send('POST', '/', { signal: patient() }).catch(notDoneIfUnsent),
  };
}

describe("another service's answer", () => {
  it.each([
    ['over 16 MiB', HUGE],
    ['over 64 levels of JSON', JSON.parse('['.repeat(100) + ']'.repeat(100))],
    ['over 500,000 values of JSON', Array.from({ length: 600_000 }, () => 0)],
  ])('with %s fails a read for good', async (what, body) => {
    const { read } = await clientOf(() => [200, body]);
    await expect(read()).rejects.toMatchObject({ code: 'too_long', message: `the shop answered with ${what}` });
  });

  it('that is too long leaves a write unknown, unless it was the answer about the token', async () => {
    await expect((await clientOf(() => [200, HUGE])).write()).rejects.toMatchObject({ code: 'too_long' });
    const { write } = await clientOf(() => [200], { access_token: HUGE });
    expect(await write()).toMatchObject({ outcome: 'not_done', retry: false });
  });

  it('loses a fetched token that it repeats, which still serves when it is issued again', async () => {
    const sent: unknown[] = [];
    const { read, write } = await clientOf(({ method, headers: { authorization } }) => {
      sent.push(authorization);
      return [method === 'GET' ? 200 : 422, { message: authorization }];
    });
    expect(await read()).toEqual({ message: 'Bearer [secret]' });
    expect(await write()).toMatchObject({ body: '{"message":"Bearer [secret]"}\n' });
    expect(sent).toEqual(['Bearer fetched-token-1', 'Bearer fetched-token-1']);
  });
});
