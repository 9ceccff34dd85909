import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shapes, textOf } from './inputs.js';
import { PARSERS } from './parsers.js';

describe('generated input', () => {
  it.each(PARSERS)('breaks no rule of $name', async ({ vocabularies, check }) => {
    const holds = fc.asyncProperty(shapes(...vocabularies), async (shape) => check(textOf(shape, 2000)));
    await expect(fc.assert(holds, { numRuns: 25, endOnFailure: true })).resolves.toBeUndefined();
  });
});
