import { describe, expect, it } from 'vitest';
import { resembles } from '../../../orders/order-numbers.js';
import { numbersIn } from './numbers.js';

describe('the numbers in a text', () => {
  it.each([
    ['order no. a-1001', 'A-1001', 'order'],
    ['order1001', '1001', 'order'],
    ['#1001', '1001', 'order'],
    ['Order ID: 303-4805868-3653534', '303-4805868-3653534', 'order'],
    ['order 415-555-0132', '415-555-0132', 'order'],
    ['订单号880120001到哪了', '880120001', 'order'],
    ['call me about order 1001', '1001', 'order'],
    ['tracking number is 1Z999AA10123456784', '1Z999AA10123456784', 'parcel'],
    ['快递单号SF1234567890', 'SF1234567890', 'parcel'],
    ['the lamp in A-1001', 'A-1001', 'nothing'],
  ])('%j has %s, called %s', (text, value, called) => {
    expect(numbersIn(text)).toEqual([{ value, called }]);
  });

  it.each([
    'call me on 555 0132',
    '(415) 555-0132',
    '+44 20 7946 0958',
    '电话13812345678',
    'my card ending in 4242',
    'I paid $1,200.00 for 750ml',
    'on 2026-12-07, or 7 December 2026',
    'noor1001@firm.example https://shop.example/p/1001',
    '1001 Maple Street',
    'via paypal_3738584',
    'I did order 12 mugs',
  ])('%j has none', (text) => {
    expect(numbersIn(text)).toEqual([]);
  });
});

describe('a number resembles an order number', () => {
  it.each([
    ['B-2002', 'A-1001', true],
    ['A-10011', 'A-1001', true],
    ['X200', 'A-1001', false],
    ['13812345678', '312693565755', false],
  ])('%s and %s: %s', (number, other, expected) => {
    expect(resembles(number, other)).toBe(expected);
  });
});
