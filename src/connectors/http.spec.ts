import { expect, it } from 'vitest';
import { httpUrl } from './http.js';

it.each([
  ['https://shop.example/api', true],
  ['https://ana@shop.example', false],
  ['https://:hunter2@shop.example', false],
  ['ftp://shop.example', false],
])('takes the URL %s: %s', (url, valid) => {
  expect(httpUrl.safeParse(url).success).toBe(valid);
});
