import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DEEPEST, isTooDeep, JsonTooLarge, parseJson } from './json.js';

const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

it('refuses JSON by its depth, whatever its strings hold', () => {
  const text = fc.string({ unit: fc.constantFrom('[', ']', '{', '}', ',', '"', '\\') });
  fc.assert(
    fc.property(text, (inner) => {
      const ofDepth = (depth: number) => `[${JSON.stringify(inner)},${nested(depth - 1)}]`;
      expect(isTooDeep(parseJson(ofDepth(DEEPEST)))).toBe(false);
      expect(isTooDeep(JSON.parse(ofDepth(DEEPEST + 1)))).toBe(true);
      expect(() => parseJson(ofDepth(DEEPEST + 1))).toThrow(JsonTooLarge);
    }),
  );
});

it('refuses JSON by the number of its values', () => {
  expect(parseJson('{"a":"1,2,3","b":[2]}', 3)).toEqual({ a: '1,2,3', b: [2] });
  expect(() => parseJson('{"a":1,"b":[2,3]}', 3)).toThrow('over 3 values');
});

it.each([String.raw`"a\u0000"`, String.raw`"a\uD83D"`, '"a\ud83d"'])('makes %j storable', (json) => {
  expect(parseJson(json)).toMatch(/^a\ufffd?$/);
});
