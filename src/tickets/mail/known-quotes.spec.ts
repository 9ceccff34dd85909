import { describe, expect, it } from 'vitest';
import { knownTexts, markKnownQuotes } from './known-quotes.js';
import { hasUnreadText, ownWords } from './mail-text.js';

const THEIRS = 'Please cancel order A-1001.';
const OURS = 'Hello Noor,\n\nIs it the lamp or the mug?\nIs it broken?\n\nSee our terms.\n-- \nThe Shop';
const OURS_IN_CHINESE = '您好，请问是哪个订单？请告诉我们订单号，我们会尽快为您处理。';
const HEADING = '________\nFrom: Shop <help@shop.example>\nSent: Monday\nTo: Noor\nCc: Ana\nSubject: Order\n\n';
const ANSWERED = `${HEADING}${OURS}\n\nPlease refund the mug.`;

function read(mail: string) {
  const marked = markKnownQuotes(mail, [THEIRS, OURS, OURS_IN_CHINESE, 'Hi', ANSWERED].flatMap(knownTexts));
  return { words: ownWords(marked).replace(/\n+/g, ' | '), unread: hasUnreadText(marked) };
}

describe('a quote with no marks', () => {
  it.each([
    ['above it', `Thanks\n${HEADING}${OURS}\n${HEADING}${THEIRS}`, 'Thanks'],
    ['below it', `${HEADING}${OURS}\n\nthe lamp`, 'the lamp'],
    ['below two of them', `${HEADING}${OURS}\n${HEADING}${THEIRS}\n\nthe lamp`, 'the lamp'],
    ['below two messages under one heading', `${HEADING}${OURS}\n\n${THEIRS}\n\nthe lamp`, 'the lamp'],
    ['between its lines', `See below\n${HEADING}${OURS.replace('mug?', 'mug?\nthe mug')}`, 'See below | the mug'],
    ['below it when it is wrapped anew', `${HEADING}${OURS.replace('lamp or', 'lamp\nor')}\nyes`, 'yes'],
    ['below it when it shows its links', `${HEADING}${OURS.replace('terms', 'terms<https://a.example>')}\nyes`, 'yes'],
    ['below it, with a signature above', `Hello\n-- \nNoor\n${HEADING}${OURS}\nyes`, 'Hello | yes'],
    ['below it in Chinese', `在 2026-12-07 09:12，商店 写道：\n${OURS_IN_CHINESE}\n订单A-1002`, '订单A-1002'],
    ['above an earlier answer that was typed below a quote', `Thanks\n${HEADING}${ANSWERED}`, 'Thanks'],
    ['above a short message', `Anyone?\n${HEADING}Hi`, 'Anyone?'],
  ])('is told from the words %s', (_place, mail, words) => {
    expect(read(mail)).toEqual({ words, unread: false });
  });

  it.each([
    ['mail from elsewhere', 'Please refund order A-7007.'],
    ['mail from elsewhere after a known one', `${OURS}\n${HEADING}Please refund order A-7007.`],
    ['a greeting that is also an earlier message', 'Hi\nPlease refund order A-7007.'],
    ['an answer on the line of its question', OURS.replace('broken?', 'broken? yes')],
  ])('stays unread, and is reported, where it holds %s', (_kind, quoted) => {
    expect(read(`Thanks\n${HEADING}${quoted}`)).toEqual({ words: 'Thanks', unread: true });
  });
});
