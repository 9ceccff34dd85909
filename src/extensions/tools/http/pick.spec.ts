import { expect, it } from 'vitest';
import { picked } from './pick.js';

const data = [{ risk: 1 }, { risk: 2 }];

it.each([
  ['data.0.risk', { data }, 1],
  ['data[1].risk', { data }, 2],
  ['data[-1].risk', { data }, 2],
  ['[0].risk', data, 1],
  ['data.0', { data: { 0: 'key' } }, 'key'],
  ['data.2.risk', { data }, undefined],
  ['data.length', { data }, undefined],
  ['constructor', {}, undefined],
  [undefined, data, data],
])('picks %s', (path, json, part) => {
  expect(picked(json, path)).toEqual(part);
});
