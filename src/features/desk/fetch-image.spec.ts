import { expect, it } from 'vitest';
import { photoHost, PNG } from '../../../test/support/photo.js';
import { fetchImage } from './fetch-image.js';

it('fetches from the trusted origin, through a redirect, and goes by the bytes for the type', async () => {
  const { url } = await photoHost((request, response) =>
    request.url === '/a'
      ? response.writeHead(302, { location: '/b' }).end()
      : response.setHeader('content-type', 'text/html').end(PNG),
  );
  expect(await fetchImage(`${url}/a`, { trusted: url })).toEqual({ type: 'image/png', bytes: PNG });
});

it('does not connect to a private address, be it given, looked up or redirected to', async () => {
  const other = await photoHost();
  const { url: trusted, requests } = await photoHost((_, response) =>
    response.writeHead(302, { location: other.url }).end(),
  );
  const spellings = ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]'].map((host) =>
    other.url.replace('127.0.0.1', host),
  );
  for (const url of [...spellings, trusted]) expect(await fetchImage(url, { trusted }), url).toBeUndefined();
  expect([requests.length, other.requests.length]).toEqual([1, 0]);
});

it.each(['no url', `data:image/png;base64,${PNG.toString('base64')}`])('takes only http and https: %s', async (url) => {
  expect(await fetchImage(url, {})).toBeUndefined();
});

it.each<[string, Parameters<typeof photoHost>[0], object?]>([
  ['an SVG', (_, response) => response.setHeader('content-type', 'image/png').end('<svg onload="alert(1)"></svg>')],
  ['an error page', (_, response) => response.writeHead(404).end(PNG)],
  ['endless redirects', (_, response) => response.writeHead(302, { location: '/' }).end()],
  ['too much', (_, response) => response.end(Buffer.concat([PNG, Buffer.alloc(2000)])), { mostBytes: 1000 }],
  ['a body that never ends', (_, response) => response.write(PNG), { withinMs: 100 }],
])('gives nothing for %s', async (_, handle, limits = {}) => {
  const { url } = await photoHost(handle);
  expect(await fetchImage(url, { trusted: url, ...limits })).toBeUndefined();
});
