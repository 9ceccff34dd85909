import type { Fact, Statement } from '../../src/tickets/statement.js';
import type { Brief } from '../../src/workflow/reply/brief.js';

const article = (id: string, value: string): Fact => ({ name: 'article', value, source: `the article ${id}` });
const sheet = (name: string, source: string, content: object): Fact => ({
  name,
  value: JSON.stringify(content),
  source,
});

const RETURNS = article(
  'returns.md#1',
  'Returns\nUnused gear can be returned within 45 days of delivery. A return label costs $6.50, which is taken off the refund. Refunds reach your card 4-7 business days after the parcel is back with us. Exchanges are free. Start at https://ridgeway.example/returns.',
);
const SHIPPING = article(
  'shipping.md#1',
  'Shipping\nStandard delivery takes 3 to 6 business days and costs $5.95, or nothing on orders over $75. Orders placed before 2 pm leave the same day, Monday to Friday. We ship to the US and Canada only. An order can be cancelled until it ships.',
);
const GIFTS = article(
  'gifts.md#1',
  'Gift cards\nGift cards come in $25, $50 and $100. They never expire, and cannot be refunded. Students get a discount of 10%.',
);
const WARRANTY = article(
  'warranty.md#1',
  'Warranty\nTents have a warranty of 24 months on poles and seams. We repair or replace them. Zips and sun damage are not covered.',
);
const FLASK = sheet('product', "the catalogue's Summit Flask", {
  title: 'Summit Flask',
  description: 'Steel, 18oz (530 ml). Keeps drinks hot for 12 hours. Wash by hand. Fits holders from 2.9 inches.',
  options: 'Colour',
  variantsInStock: 2,
  variants: ['Slate: $28.00', 'Pine: $28.00', 'Ember: $31.00, out of stock, expected back on 2026-04-17'],
});
const ORDER = sheet('record', "the shop's order RW-4410", {
  number: 'RW-4410',
  status: 'delivered',
  placedOn: '2026-03-02',
  deliveredOn: '2026-03-06',
  paid: '$1,265.95',
  forShipping: '$5.95',
  refunded: '$15.00',
  lines: [
    { line: 1, name: 'Ridge Tent', quantity: 1, paid: '$1,189.00' },
    { line: 2, name: 'Summit Flask', quantity: 2, paid: '$56.00' },
    { line: 3, name: 'Tent pegs', quantity: 1, paid: '$15.00' },
  ],
  done: [
    { type: 'refund', status: 'completed', on: '2026-03-09', amount: '$15.00', lines: [{ line: 3, quantity: 1 }] },
  ],
  parcels: [{ carrier: 'Parcelway', trackingNumber: 'PW8830021X', status: 'delivered' }],
});

const refund = (text: string, amount: string): Statement => ({
  text: text.replace('AMOUNT', () => amount),
  verbatim: true,
  facts: [
    { name: 'amount', value: amount, source: "the shop's order RW-4410" },
    { name: 'order', value: 'RW-4410', source: "the shop's order RW-4410" },
  ],
});
const REFUND = refund(
  "I'm sorry about the dent. We've issued a refund of AMOUNT for one Summit Flask in order RW-4410.",
  '$28.00',
);

function ticket(language: string, text: string, sources: Fact[], statements: Statement[] = []): Brief {
  const [first] = sources;
  return {
    language,
    translate: language === 'it' || language === 'ko',
    today: '2026-03-12',
    message: text,
    thread: [{ from: 'customer', text, open: true }],
    questions: [{ text }],
    passedOn: [],
    statements: [...statements, { text: first!.value, facts: [], verbatim: false, background: true }],
    sources: sources.map((source, index) => ({ ...source, id: `source_${index + 1}` })),
  };
}

const DENTED = 'One of the two flasks in RW-4410 came dented, please refund it.';

/** An invented shop's tickets, as the writer gets them. */
export const TICKETS = {
  returns: ticket('en', 'How do returns work, and when would I have my money?', [RETURNS]),
  exchange: ticket('en', 'Does it cost anything to exchange a jacket?', [RETURNS]),
  deadline: ticket('en', 'Until when can I return the tent from RW-4410?', [RETURNS, ORDER]),
  shipping: ticket('en', 'How long does delivery take, and what does it cost?', [SHIPPING]),
  cutOff: ticket('en', 'If I order at noon on a weekday, does it leave that day?', [SHIPPING]),
  abroad: ticket('en', 'Do you ship to Norway?', [SHIPPING]),
  cancel: ticket('en', 'If I order now, could I still cancel later?', [SHIPPING]),
  gifts: ticket('en', 'What gift cards are there, and can I get one refunded?', [GIFTS]),
  students: ticket('en', 'A friend says that students get 30% off. True?', [GIFTS]),
  warranty: ticket('en', 'What does the tent warranty cover, and for how long?', [WARRANTY]),
  holder: ticket('en', 'My cup holder is 3.25 inches across. Will the Summit Flask fit?', [FLASK]),
  size: ticket('en', 'How much does the Summit Flask hold, and can it go in the dishwasher?', [FLASK]),
  stock: ticket('en', 'Which colours of the Summit Flask do you have? I like Ember.', [FLASK]),
  parcel: ticket('en', 'What was the tracking number of RW-4410, and when did it arrive?', [ORDER]),
  pegs: ticket('en', 'Did I ever get the $45 back for the pegs in RW-4410?', [ORDER]),
  each: ticket('en', 'What did I pay for each flask in RW-4410?', [ORDER]),
  total: ticket('en', `${DENTED} What do I get back in all, with the pegs?`, [ORDER], [REFUND]),
  when: ticket('en', `${DENTED} And how long is my tent under warranty?`, [WARRANTY], [REFUND]),
  esShipping: ticket('es', '¿Cuánto tarda el envío y cuánto cuesta?', [SHIPPING]),
  esStock: ticket('es', '¿Cuándo vuelve el termo Summit Flask en color Ember?', [FLASK]),
  esRefund: ticket(
    'es',
    'Un termo del pedido RW-4410 llegó abollado, quiero el reembolso. ¿Qué garantía tiene la tienda de campaña?',
    [WARRANTY],
    [refund('Le hemos reembolsado AMOUNT por un Summit Flask del pedido RW-4410.', '28,00 US$')],
  ),
  deReturns: ticket('de', 'Wie lange kann ich etwas zurückschicken, und was kostet das?', [RETURNS]),
  deOrder: ticket('de', 'Was hat das Zelt in RW-4410 gekostet, und wann kam es an?', [ORDER]),
  frWarranty: ticket('fr', 'Quelle est la garantie sur les tentes ?', [WARRANTY]),
  frStock: ticket('fr', 'Quand la Summit Flask en Ember revient-elle, et à quel prix ?', [FLASK]),
  zhReturns: ticket('zh', '退货期限是多久？退款多久到账？', [RETURNS]),
  zhStock: ticket('zh', 'Summit Flask 的 Ember 色什么时候有货？多少钱？', [FLASK]),
  jaShipping: ticket('ja', '配送には何日かかりますか。送料はいくらですか。', [SHIPPING]),
  jaStock: ticket('ja', 'Summit Flask の Ember はいつ再入荷しますか。', [FLASK]),
  itReturns: ticket('it', 'Quanto tempo ho per un reso, e quanto costa?', [RETURNS]),
  koStock: ticket('ko', 'Summit Flask Ember 색상은 언제 재입고되나요?', [FLASK]),
} satisfies Record<string, Brief>;
