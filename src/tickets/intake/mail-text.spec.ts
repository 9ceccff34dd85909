import { describe, expect, it } from 'vitest';
import { ownWords, plainText } from './mail-text.js';

const NEW = 'Where is my parcel?';
const OLD = 'Please cancel order A-1001.';

describe("the writer's own words", () => {
  it.each([
    ['Gmail', `On Mon, 7 Dec 2026 at 09:12, Shop <help@shop.example> wrote:\n> ${OLD}`],
    [
      'a wrapped heading',
      `On Mon, 7 Dec 2026 at 09:12, The Very Long Shop Name <\nhelp@shop.example> wrote:\n\n> ${OLD}`,
    ],
    ['an unmarked quote', `On 12/7/2026 9:12 AM, Shop wrote:\n\n${OLD}`],
    ['Outlook', `________________\nFrom: Shop <help@shop.example>\nSent: Monday\nSubject: Order\n\n${OLD}`],
    ['a banner', `-----Original Message-----\n${OLD}`],
    ['a forward', `---------- Forwarded message ---------\nFrom: Shop\nDate: Monday\n\n${OLD}`],
    ['a helpdesk', `##- Please type your reply above this line -##\n${OLD}`],
    ['German', `Am 07.12.2026 um 09:12 schrieb Shop <help@shop.example>:\n> ${OLD}`],
    [
      'QQ Mail',
      `------------------ 原始邮件 ------------------\n发件人: "商店"<help@shop.example>;\n主题: 订单\n\n${OLD}`,
    ],
    ['NetEase', `在 2026-12-07 09:12:00，"商店" <help@shop.example> 写道：\n${OLD}`],
    ['NetEase Mail Master', `---- 回复的原邮件 ----\n| 发件人 | 商店 |\n| 日期 | 2026年12月7日 |\n${OLD}`],
    ['Foxmail', `发件人： 商店\n发送时间： 2026-12-07 09:12\n收件人： 兰\n主题： 订单\n${OLD}`],
    ['Gmail in Chinese', `商店 <help@shop.example> 于2026年12月7日周一 09:12写道：\n\n> ${OLD}`],
    ['an iPhone in Chinese', `发自我的iPhone\n\n> 在 2026年12月7日，09:12，商店 写道：\n>\n> ${OLD}`],
    ['a signature', '-- \nNoor Haddad\nReturns Department'],
    ['a device', 'Sent from my iPhone'],
    ['a disclaimer', 'This e-mail and any attachments are confidential. If received in error, please return it.'],
    ['a Chinese disclaimer', '本邮件及其附件含有保密信息，如误收请退回。'],
  ])('end before %s', (_kind, rest) => {
    expect(ownWords(`${NEW}\n\n${rest}`)).toBe(NEW);
    expect(ownWords(`${NEW}\n${rest}`.replaceAll('\n', '\r\n'))).toBe(NEW);
  });

  it('include what is typed between and below the lines of a quote', () => {
    const mail = 'On 7 Dec 2026, Shop wrote:\n> Which order?\nA-1001\n> Which item?\n\nThe lamp.';
    expect(ownWords(mail)).toBe('A-1001\n\nThe lamp.');
  });

  it('leave out a name and address below the sign-off, but not a postscript', () => {
    const mail = `${NEW}\n\nKind regards,\nNoor Haddad\nHead of Returns\nnoor@firm.example\nOrder A-1001\nPS the lamp is broken`;
    expect(ownWords(mail)).toBe(`${NEW}\n\nKind regards,\nOrder A-1001\nPS the lamp is broken`);
  });

  it.each([
    'On 3 December 2026 I wrote:\nthe lamp is broken',
    'Subject: lamp\nDate: 3 December\nIt is broken',
    'From: my point of view\nthe lamp is broken',
    'Thanks\nlamp broken',
  ])('are all of %j', (text) => {
    expect(ownWords(text)).toBe(text);
  });
});

describe('mail with only HTML', () => {
  it('gives its text, without styles, pictures and quotes', () => {
    const html = `<head><title>Mail</title><style>p{color:red}</style></head><img src="data:image/png;base64,${'A'.repeat(500_000)}">
      <p>Order&nbsp;<b>A-1001</b> is <a href="https://x.example/77123">late</a></p>
      <div>On 7 Dec 2026, Shop wrote:</div><blockquote><p>${OLD}</p></blockquote><p>Any news?</p>`;
    expect(ownWords(plainText({ html }))).toBe('Order\u00A0A-1001 is late\n\nAny news?');
  });

  it('keeps the cells of a table apart', () => {
    expect(plainText({ html: '<table><tr><td>Order</td><td>1001</td></tr></table>' }).trim()).toBe('Order 1001');
  });

  it('is read however deeply it nests', () => {
    expect(plainText({ html: `Hello${'<div>'.repeat(200_000)}` })).toMatch(/^Hello/);
  });

  it('is passed over when there is text', () => {
    expect(plainText({ text: NEW, html: '<p>Other</p>' })).toBe(NEW);
  });
});
