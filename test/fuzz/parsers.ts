import assert from 'node:assert/strict';
import { Mask } from '../../src/harness/model/masking.js';
import { passagesOf } from '../../src/knowledge/articles.js';
import { ArticleLimitError } from '../../src/knowledge/markdown.js';
import { PassageIndex } from '../../src/knowledge/passage-index.js';
import { storable } from '../../src/platform/text.js';
import { knownTexts, markKnownQuotes } from '../../src/tickets/mail/known-quotes.js';
import { hasUnreadText, ownWords, plainText } from '../../src/tickets/mail/mail-text.js';
import { LONGEST_TEXT } from '../../src/tickets/snapshot.js';
import { vetoes } from '../../src/workflow/reply/grounding.js';
import { onlyBody } from '../../src/workflow/reply/written.js';
import type { Dossier } from '../../src/workflow/review/dossier.js';
import { flagsOn } from '../../src/workflow/review/edit-check.js';
import { reading } from '../../src/workflow/understand/reading.js';
import { numbersIn } from '../../src/workflow/understand/rules/numbers.js';
import { TICKETS } from '../drafts/tickets.js';
import { orderOf, read, understood } from '../support/understanding.js';
import { CUE_WORDS, FIGURES, HTML, MAIL, MARKDOWN, REQUESTS } from './inputs.js';

export interface Parser {
  readonly name: string;
  /** The longest input that reaches it. */
  readonly limit: number;
  readonly vocabularies: (readonly string[])[];
  /** Throws if the parser does, or if its result breaks a rule. */
  readonly check: (text: string) => void | Promise<void>;
}

const MEBIBYTE = 2 ** 20;
const ORDERS = [
  orderOf('A-1001', 'delivered', 'Mug*3', 'Desk Lamp', '马克杯*2', 'Salt and pepper set'),
  orderOf('A-1002', 'pending', 'Floor Lamp', 'Mug'),
];
const AMOUNT = { name: 'amount', value: '$27.00', source: 'the policy' };

function isInProportion(output: string, input: string, times: number): void {
  assert.ok(output.length <= times * input.length + 100, `${input.length} characters became ${output.length}`);
}

function article(name: string, content: string): void {
  try {
    const passages = passagesOf(name, content);
    isInProportion(passages.map(({ text }) => text).join(''), content, 20);
    assert.ok(passages.every(({ title, heading, text }) => text && title.length + heading.length <= 600));
    assert.ok(passages.every(({ title, heading, text }) => !(title + heading + text).includes('\0')));
  } catch (error) {
    if (!(error instanceof ArticleLimitError)) throw error;
  }
}

export const PARSERS: Parser[] = [
  {
    name: 'HTML mail',
    limit: MEBIBYTE,
    vocabularies: [HTML],
    check(html) {
      const text = plainText({ html: `first ${html}` });
      isInProportion(text, html, 5);
      assert.ok(text.startsWith('first') && text === storable(text));
    },
  },
  {
    name: 'own words',
    limit: LONGEST_TEXT,
    vocabularies: [MAIL],
    check(text) {
      isInProportion(ownWords(text), text, 1);
      const marked = markKnownQuotes(text, ['Which order is this about, please?', text].flatMap(knownTexts));
      isInProportion(marked, text, 2);
      const answered = `From: Shop\nSent: Monday\n\n${text}\n\nmy last words`;
      assert.ok(hasUnreadText(answered) || ownWords(answered).includes('my last words'));
    },
  },
  {
    name: 'order numbers',
    limit: LONGEST_TEXT,
    vocabularies: [FIGURES],
    check: (text) => assert.ok(numbersIn(text).every(({ value }) => /^[A-Z\d-]{2,300}$/.test(value))),
  },
  {
    name: 'threads',
    limit: 190_000,
    vocabularies: [MAIL, REQUESTS, FIGURES],
    check(text) {
      const messages = (text.match(/[^]{1,19000}/g) ?? []).map((part) => `Where is it?\n-- \n${part}`);
      reading.parse(read(messages, { subject: text.slice(0, 500) }));
    },
  },
  {
    name: 'requests',
    limit: 8000,
    vocabularies: [REQUESTS, CUE_WORDS],
    async check(text) {
      // An order and a wish take the text on to the search for items.
      for (const said of [text, `Please refund order A-1001 ${text.slice(30)}`])
        isInProportion(await understood(said, { orders: ORDERS }), text, 20);
    },
  },
  {
    name: 'masking',
    limit: MEBIBYTE,
    vocabularies: [FIGURES],
    check(text) {
      const mask = new Mask(['Noor Haddad', 'Noor', text.slice(0, text.length / 20)]);
      const hidden = mask.hide(`noor@shop.example, ${text}`);
      isInProportion(hidden, text, 8);
      assert.ok(!hidden.includes('noor@shop.example'));
      if (!/\[[A-Z]+_\d+\]/.test(text)) assert.ok(mask.restore(hidden) === `noor@shop.example, ${text}`);
    },
  },
  {
    name: 'grounding',
    limit: 6000,
    vocabularies: [FIGURES],
    check(body) {
      const sources = [{ id: 'source_1', name: 'article', value: body.repeat(8), source: 'a.md' }];
      const statements = [{ text: 'We will refund $27.00.', verbatim: true, facts: [AMOUNT] }];
      const draft = { ...onlyBody(body), workings: [{ what: '', terms: [body], result: body }] };
      assert.notEqual(vetoes(draft, { ...TICKETS.returns, statements, sources }).length, 0);
    },
  },
  {
    name: 'edit check',
    limit: 20_000,
    vocabularies: [FIGURES],
    check(text) {
      const actions = [{ type: 'refund', amount: 2700, currency: 'USD' }];
      const flags = flagsOn(text, { draft: text.slice(text.length / 2), actions, facts: [AMOUNT] } as Dossier);
      isInProportion(flags.map(({ words }) => words).join(''), text, 20);
    },
  },
  { name: 'HTML articles', limit: MEBIBYTE, vocabularies: [HTML], check: (html) => article('a.html', html) },
  { name: 'Markdown articles', limit: MEBIBYTE, vocabularies: [MARKDOWN], check: (text) => article('a.md', text) },
  {
    name: 'plain text, indexed and searched',
    limit: MEBIBYTE,
    vocabularies: [REQUESTS, CUE_WORDS],
    check(text) {
      const index = new PassageIndex([{ id: 'a.md#1', title: 'Help', heading: '', text }]);
      assert.ok(index.search(text.slice(0, 8000), 3).length <= 1);
    },
  },
];
