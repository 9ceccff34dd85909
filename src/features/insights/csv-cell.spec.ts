import { expect, it } from 'vitest';
import { disarmed } from './csv-cell.js';

it.each(['=1', '+1', '-1', '@A', '＝1', '\tx', ' =1', '\n=1', '\r\n +1', '\u00a0@A', '\u200b-1', '\u0001=1'])(
  'disarms the start of %j',
  (cell) => expect(disarmed(cell)).toMatch(/^'/),
);

it.each([
  ['Hello\n =1', "Hello\n' =1"],
  ['a;=1', "a;'=1"],
  ['1 + 1 = 2\n- a list', '1 + 1 = 2\n- a list'],
  ['', ''],
])('writes %j as %j', (cell, written) => expect(disarmed(cell)).toBe(written));
