import { expect, it } from 'vitest';
import { read } from '../../../../test/support/understanding.js';
import type { Corrections } from '../../../tickets/corrections.js';
import type { Request } from '../../../tickets/request.js';
import { withSettled } from './settled.js';

const CONDITION = 'Only do so if the postage is free.';
const CARD = 'Please put a birthday card in it.';

function left(said: string[], corrections: Corrections, later?: string) {
  const reading = read(later ? [...said, later] : said);
  const wishes = reading.clauses.flatMap((clause) => clause.wishes);
  const asked: Request = { order: null, unknownNumber: null, wishes, problem: 'none', items: 'unclear' };
  return withSettled(reading, corrections, [asked], later ? read(later) : undefined).unexplained;
}

it('settles the sentence that left the wish open, once a reviewer names the wish', () => {
  expect(left(['Return the boots.', CONDITION], { wants: 'return' })).toEqual([]);
  expect(left(['Return the boots.', CONDITION], { orders: [{ number: 'B-2001' }] })).toEqual([CONDITION]);
});

it('leaves a sentence about something else', () => {
  expect(left(['Where is B-2001?', CARD], { wants: 'where' })).toEqual([CARD]);
});

it('leaves a sentence that the reviewer has not seen', () => {
  expect(left(['Return the boots.', CONDITION], { wants: 'return' }, CARD)).toEqual([CARD]);
});
