import { describe, expect, it } from 'vitest';
import { hasUnreadText, ownWords, plainText } from './mail-text.js';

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

describe('words after a footer', () => {
  it.each([
    ['a postscript', `Hi\n-- \nNoor\n\nP.S. ${NEW}`],
    ['an answer below a quote', `Hi\n-- \nNoor\n\nOn 7 Dec 2026, Shop wrote:\n> ${OLD}\n\n${NEW}`],
  ])('are read as %s', (_kind, mail) => {
    expect(ownWords(mail)).toContain(NEW);
    expect(ownWords(mail)).not.toMatch(/Noor|cancel/);
  });
});

describe('text that is not read', () => {
  it.each([
    [`Thanks\n\nFrom: Shop\nSent: Monday\n\n${OLD}\n\n${NEW}`, true],
    [`On 12/7/2026 9:12 AM, Shop wrote:\n\n${OLD}\n${NEW}`, true],
    [`Thanks\n> ${OLD}\n-- \nThe Shop\n\n${NEW}`, true],
    [`Thanks\n> ${OLD}\n-- \nNoor Haddad\nHead of the returns desk`, false],
    [`Thanks\n\nOn 7 Dec 2026, Shop wrote:\n> ${OLD}`, false],
    ['Thanks\n\nFrom: Shop\nSent: Monday\nTo: Noor\nCc: Ana\nSubject: Order', false],
  ])('is in %j: %s', (mail, unread) => {
    expect([ownWords(mail).includes(NEW), hasUnreadText(mail)]).toEqual([false, unread]);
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

  it.each([
    ['deep nesting', '<div>'.repeat(20_000)],
    ['many tags', '<b></b>'.repeat(5000)],
    ['a long style sheet', `<style>${'p{}'.repeat(100_000)}</style>`],
    ['empty lines in deep quotes', `${'<blockquote>'.repeat(58)}<pre>a${'\n'.repeat(20_000)}a`],
    ['lines in deep lists', `${'<ul><li>'.repeat(50)}${'a<br>'.repeat(2000)}`],
    ['a list that Roman numerals cannot count', '<ol type="I" start="10000"><li>a</li></ol>'],
    ['the end of the body', '<body>Hello</body>'],
    ['a title that is not closed', '<title>Mail'],
    ['a comment that is not closed', '<!-- '],
    ['words about an encoding', 'it says ;base64, '],
  ])('keeps its proportions, and the words after %s', (_kind, before) => {
    const text = plainText({ html: `${before} ${NEW}` });
    expect(text).toContain(NEW);
    expect(text.length).toBeLessThan(2 * (before + NEW).length);
  });

  it('tells a quote from new words however deep they lie', () => {
    const html = `${'<font>'.repeat(500)}<div>Hi</div><blockquote><p>${OLD}</p></blockquote><style>p{}</style>${NEW}`;
    expect(ownWords(plainText({ html }))).toBe(`Hi\n\n${NEW}`);
  });

  it.each([
    ['<ol start=3><li>a<li>b<ul><li>c</ul></ol>', '3. a\n4. b\n  - c'],
    ['<ol type=a><li><p>a</p></li></ol>', 'a. a'],
    ['a<br>b<br><br><br>c &amp; d&#0;', 'a\nb\n\nc & d\uFFFD'],
    ['<pre>a\n  b</pre>', 'a\n  b'],
    ['<blockquote><p>a<p>b<blockquote>c</blockquote></blockquote>d', '> a\n>\n> b\n>\n>> c\n\nd'],
  ])('lays out %j', (html, text) => {
    expect(plainText({ html })).toBe(text);
  });

  it('is passed over when there is text', () => {
    expect(plainText({ text: NEW, html: '<p>Other</p>' })).toBe(NEW);
  });
});
