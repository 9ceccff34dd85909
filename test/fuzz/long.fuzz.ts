import vm from 'node:vm';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { messageOf } from '../../src/platform/text.js';
import { shapes, textOf, type Shape } from './inputs.js';
import { PARSERS, type Parser } from './parsers.js';

const CASES = Number(process.env.CASES ?? 500);
/** Growth shows well at this length. One case in `FULL_EVERY` has the parser's full limit. */
const USUAL_LENGTH = 40_000;
const FULL_EVERY = 25;

/** In CPU time, so that a busy machine does not count. */
const mostMs = (length: number) => 250 + length / 200;
/** Eight times the input may take this many times as long. By the square, it would be 64. */
const MOST_GROWTH = 28;
const MEASURABLE_MS = 20;
const GIVE_UP_MS = 60_000;

const interruptible = new vm.Script('run()');
const context = vm.createContext();

async function cpuMs({ check }: Parser, text: string): Promise<number> {
  const start = process.cpuUsage();
  context.run = () => check(text);
  await interruptible.runInContext(context, { timeout: GIVE_UP_MS });
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** One slow run may be the compiler's or the collector's doing, so a fault must show three times. */
async function measure(parser: Parser, shape: Shape, length: number): Promise<number> {
  const at = (share: number) => cpuMs(parser, textOf(shape, length * share));
  let ms = await at(1);
  for (let tries = 1; ms >= MEASURABLE_MS; tries++) {
    ms = Math.min(ms, await at(1));
    // A short input may take a path that is cheaper by a fixed factor, so the doublings around this one must be steep too.
    const isSteep = ms > MOST_GROWTH * (await at(1 / 8)) && ms > 3.2 * (await at(1 / 2)) && (await at(2)) > 3.2 * ms;
    if (!isSteep && ms <= mostMs(length)) break;
    if (tries === 3) throw new Error(`took ${Math.round(ms)} ms${isSteep ? ', and grows too fast' : ''}`);
  }
  return ms;
}

it.each(PARSERS)('$name', async (parser) => {
  const { name, limit, vocabularies } = parser;
  const alone = vocabularies[0]!.map((unit) => [{ before: '', unit, after: '' }]);
  const all = [...alone, ...fc.sample(shapes(...vocabularies), { numRuns: CASES, unbiased: true })];
  const faults: string[] = [];
  let worst = 0;
  for (const [index, shape] of all.entries()) {
    const length = index % FULL_EVERY === 0 ? limit : Math.min(limit, USUAL_LENGTH);
    try {
      worst = Math.max(worst, await measure(parser, shape, length));
    } catch (error) {
      faults.push(`${messageOf(error)}: ${length} characters of ${JSON.stringify(shape)}`);
      if (faults.length === 5) break;
    }
  }
  console.log(`${name}: ${all.length} cases of up to ${limit} characters, at worst ${Math.round(worst)} ms`);
  expect(faults).toEqual([]);
});
