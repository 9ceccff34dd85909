import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DEEPEST, isTooDeep, JsonTooLarge, parseJson } from './json.js';

const nested = (depth: number, inner = '0') => '['.repeat(depth) + inner + ']'.repeat(depth);

it('refuses JSON by its depth, whatever its strings hold', () => {
  const text = fc.string({ unit: fc.constantFrom('[', ']', '{', '}', ',', '"', '\\') });
  fc.assert(
    fc.property(text, fc.integer({ min: DEEPEST - 2, max: DEEPEST + 2 }), (inner, depth) => {
      const json = `[${JSON.stringify(inner)},${nested(depth - 1)}]`;
      expect(isTooDeep(JSON.parse(json))).toBe(depth > DEEPEST);
      if (depth > DEEPEST) expect(() => parseJson(json)).toThrow(JsonTooLarge);
      else expect(parseJson(json)).toEqual(JSON.parse(json));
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
