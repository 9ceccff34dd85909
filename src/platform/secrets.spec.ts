import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { blanker } from './blanker.js';
import { complaintWithoutSecrets, keepSecret, keepSecretsIn, withoutSecrets } from './secrets.js';
import { Log } from './telemetry/log.js';

const base64 = (text: string) => Buffer.from(text).toString('base64');

describe('a blanker', () => {
  const SECRET = 'k9/Zq+p&ss "wörd"=?>';
  const blank = blanker([['[it]', SECRET]]);

  it.each([
    ['as it is', SECRET],
    ['in JSON', JSON.stringify(SECRET).slice(1, -1)],
    ["in PHP's JSON", String.raw`k9\/Zq+p&ss \"w\u00f6rd\"=?>`],
    ['in a URL', encodeURIComponent(SECRET)],
    ['in a URL with small hex digits', encodeURIComponent(SECRET).replace(/%../g, (code) => code.toLowerCase())],
    ['in a URL within a URL', encodeURIComponent(encodeURIComponent(SECRET))],
    ['in a form', new URLSearchParams({ '': SECRET }).toString().slice(1)],
    ['in HTML', 'k9&#x2F;Zq+p&amp;ss &quot;w&#246;rd&quot;=?&gt;'],
    ['in base64', base64(SECRET)],
    ['in base64 in a URL', encodeURIComponent(base64(SECRET))],
  ])('finds a value %s', (_, spelt) => {
    expect(blank(`No: ${spelt}.`)).toBe('No: [it].');
  });

  it('finds a password in Basic credentials, whatever the user is called', () => {
    const password = fc.string({ minLength: 12, maxLength: 60 }).filter((text) => text === text.trim());
    fc.assert(
      fc.property(fc.string(), password, fc.constantFrom('base64', 'base64url'), (user, secret, encoding) => {
        const said = blanker([['[it]', secret]])(Buffer.from(`${user}:${secret}`).toString(encoding));
        expect(said).toMatch(/\[it\].{0,3}$/);
        expect(said.indexOf('[it]')).toBeLessThanOrEqual(base64(`${user}:`).length);
      }),
    );
  });

  it('tells ten thousand values apart', () => {
    const many = blanker(Array.from({ length: 10_000 }, (_, index) => [`[${index}]`, `tok-${index}-value`]));
    expect(many(`tok-9999-value, tok-7-value, ${base64('tok-42-value')}`)).toBe('[9999], [7], [42]');
  });

  it('leaves nothing of two values that overlap', () => {
    const both = blanker([
      ['[a]', 'first-shared'],
      ['[b]', 'shared-second'],
    ]);
    expect(both('is first-shared-second.')).toBe('is [a].');
  });

  it('finds the token or the password of a header on its own', () => {
    const headers = blanker([
      ['[a]', 'Bearer tok-12345'],
      ['[b]', `Basic ${base64('ana:open-sesame')}`],
    ]);
    expect(headers('tok-12345 ana:open-sesame')).toBe('[a] ana:[b]');
  });
});

describe('the secrets of a process', () => {
  it('are known by their names in the settings', () => {
    keepSecretsIn({
      shop: { url: 'https://shop.example/?key=hook-key-1&site=north-west', consumerSecret: 'cs_1234567' },
      plugins: [{ options: { apiKey: 'sk-1234567', author: 'Deskhand Bot', metaKey: '_tracking_id' } }],
    });
    const harmless = 'https://shop.example north-west Deskhand Bot _tracking_id';
    expect(withoutSecrets({ said: ['hook-key-1 cs_1234567 sk-1234567', harmless] })).toEqual({
      said: ['[secret] [secret] [secret]', harmless],
    });
  });

  it.each(['password', 'tok-1', '12345678'])('leave the ordinary %s in data, but not in a complaint', (secret) => {
    keepSecret(secret);
    expect([withoutSecrets(secret), complaintWithoutSecrets(secret)]).toEqual([secret, '[secret]']);
  });

  it('stay out of the log', () => {
    const lines: string[] = [];
    new Log('info', { write: (line) => lines.push(line) }).error('Failed', new Error(keepSecret('log"secret-1')));
    expect(JSON.parse(lines[0]!)).toMatchObject({
      error: '[secret]',
      stack: expect.stringMatching(/^Error: .secret./),
    });
  });
});
