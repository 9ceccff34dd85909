import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Mask } from './masking.js';
import { estimateTokens, excerpt } from './tokens.js';

const TERMS = ['Wren Halloway', 'Wren', 'Halloway', '林小岚', 'Text'];

it.each([
  ['Write to wren.h+shop@mail.example.com.', 'Write to [EMAIL_1].'],
  ['Call +1 (202) 555-0114 today', 'Call [NUMBER_1] today'],
  ['tel13800001111，谢谢', 'tel[NUMBER_1]，谢谢'],
  ['电话１３８　００００　１１１１', '电话[NUMBER_1]'],
  ['Card 4000-0000-0000-0002, SSN 000-12-3456', 'Card [NUMBER_1], SSN [NUMBER_2]'],
  ['身份证11010119900101000X。', '身份证[NUMBER_1]。'],
  ['I live at 12 Old Mill Road, Flat 3, in Leeds LS1 4AB.', 'I live at [ADDRESS_1], in Leeds [ADDRESS_2].'],
  ['Send it to Apt 4B, 900 n. birch ave, Dayton, OH 45402', 'Send it to [ADDRESS_1], Dayton, [ADDRESS_2]'],
  ['rené@müller.example or 张三@qq.example', '[EMAIL_1] or [EMAIL_2]'],
  ['4000 - 0000 - 0000 - 0002 and 030/123456, on 5/14/2026', '[NUMBER_1] and [NUMBER_2], on 5/14/2026'],
  ['北京市朝阳区示例路甲88号，成都市示例南路四段12号', '[ADDRESS_1]，[ADDRESS_2]'],
  ['12 North Old Mill Pond Blvd', '[ADDRESS_1]'],
  ['PO Box 77', '[ADDRESS_1]'],
  ['地址是浙江省杭州市西湖区示例路88号3栋2单元501室，谢谢', '地址是[ADDRESS_1]，谢谢'],
  ['请寄到阳光小区5号楼302', '请寄到[ADDRESS_1]'],
  ['Thanks, WREN HALLOWAY (wren)', 'Thanks, [NAME_1] ([NAME_2])'],
  ['我是林小岚。我叫Wren啊', '我是[NAME_1]。我叫[NAME_2]啊'],
])('masks %s', (text, masked) => {
  const mask = new Mask(TERMS);
  expect(mask.hide(text)).toBe(masked);
  expect(mask.restore(masked)).toBe(text);
});

it.each([
  'Order K-5001 cost $1,234.50 on 2026-05-04, for 3 items.',
  'It has been 2 days on the road, and 3 parcels are on the way.',
  'The wrench is bent.',
  '订单里2号商品坏了，已经在路上3天了',
  '{"text":"{{text_1}}"}',
])('leaves %s alone', (text) => {
  expect(new Mask(TERMS).hide(text)).toBe(text);
});

it('masks what follows a line break within JSON, and leaves the JSON whole', () => {
  const masked = new Mask(TERMS).hide(JSON.stringify({ message: 'Hi\nwren@example.com\n13800001111\n"Wren"' }));
  expect(JSON.parse(masked)).toEqual({ message: 'Hi\n[EMAIL_1]\n[NUMBER_2]\n"[NAME_3]"' });
});

it('gives back exactly what it was given', () => {
  const words = fc.constantFrom(
    'Wren',
    'a@b.example',
    '13800001111',
    '4 Elm St',
    '林小岚',
    ' ',
    '\n',
    '"',
    '\\',
    'x',
    '7',
    '号',
    '路',
  );
  fc.assert(
    fc.property(fc.array(words, { maxLength: 30 }), (parts) => {
      const mask = new Mask(TERMS);
      const json = JSON.stringify(parts.join(''));
      const masked = mask.hide(json);
      expect([typeof JSON.parse(masked), mask.restore(masked)]).toEqual(['string', json]);
    }),
  );
});

it('cuts a long text in its middle, and never inside a number', () => {
  const text = `First. ${'My card is 4000 0000 0000 0002, '.repeat(300)}Last.`;
  const short = excerpt(text, 200);
  expect(short).toMatch(/^First\.[^]*\[…\][^]*Last\.$/);
  expect(estimateTokens(short)).toBeLessThan(210);
  expect(new Mask([]).hide(short)).not.toMatch(/000/);
});

it('hides the start of a term that is too long for a pattern', () => {
  const term = `Noor${'a'.repeat(100_000)}`;
  expect(new Mask([term]).hide(`I am ${term}`)).toMatch(/^I am \[NAME_1\]a+$/);
});
