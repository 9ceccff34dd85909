import { describe, expect, it } from 'vitest';
import { share, sum } from '../../src/connectors/shops/amounts.js';
import { remainingOn, type StoredItem, type StoredOrder } from '../fakes/fake-woocommerce-records.js';
import { startWoocommerce as start } from '../fakes/fake-woocommerce-start.js';

const declined = (message: RegExp) => ({ outcome: 'declined', message: expect.stringMatching(message) });
const fee = (total: number): StoredItem => ({ id: 1, kind: 'fee_lines', name: 'Fee', quantity: 1, total, taxes: {} });
const yith = (amount: number) => ({ _ywgc_applied_gift_cards_totals: String(amount) });

describe('a WooCommerce order that a gift card paid for', () => {
  const whole = { paid: 3800, lines: [{ paid: 2400 }, { paid: 900 }] };

  it.each<[string, Partial<StoredOrder>, number]>([
    ['WooCommerce Gift Cards', { offTotal: 30, added: { gift_cards: [{ amount: 10 }, { amount: 20 }] } }, 3000],
    ['a card with two cents left', { offTotal: 0.02, added: { gift_cards: [{ amount: 0.02 }] } }, 2],
    ['YITH', { offTotal: 30, meta: yith(30) }, 3000],
    ['a plugin that leaves no mark', { offTotal: 30 }, 3000],
    ['a card that pays for all', { offTotal: 38, paymentMethod: '' }, 3800],
  ])('counts what %s took off the total as paid', async (_, more, paidByGiftCard) => {
    expect(await (await start({}, more)).read()).toMatchObject({ ...whole, paidByGiftCard });
  });

  it('takes a negative fee for a gift card only with a mark', async () => {
    const { read, stored } = await start();
    stored.items.push(fee(-10));
    expect(await read()).toMatchObject({ paid: 2800, paidByGiftCard: 0 });
    stored.meta = yith(10);
    expect(await read()).toMatchObject({ ...whole, paidByGiftCard: 1000 });
  });

  it.each([yith(11), { smart_coupons_contribution: { 'gift-1': 11 } }, { smart_coupons_contribution: { a: '100' } }])(
    'puts back on the lines what %j took off as a coupon',
    async (meta) => {
      const { read, stored } = await start({}, { meta });
      Object.assign(stored.items[0]!, { total: 12, discount: 8 });
      Object.assign(stored.items[1]!, { total: 4.5, discount: 3 });
      expect(await read()).toMatchObject({ ...whole, paidByGiftCard: 1100 });
    },
  );

  it('is not one that has only a coupon, a cent of rounding, or a mark that nothing bears out', async () => {
    const { read, stored } = await start({}, { offTotal: 0.01 });
    expect(await read()).toMatchObject({ paid: 3799, paidByGiftCard: 0 });
    Object.assign(stored, { offTotal: 0, meta: yith(30) });
    for (const item of stored.items) item.discount = 0;
    expect(await read()).toMatchObject({ paid: 3800, paidByGiftCard: 0 });
  });

  it('is refunded through the gateway only while that leaves the order open', async () => {
    const { refund, cancel, fake } = await start({}, { offTotal: 14 });
    expect([await cancel(3800), await cancel(2400)]).toEqual([declined(/gift card/), declined(/gift card/)]);
    expect(await refund()).toMatchObject({ outcome: 'done' });
    expect(await refund({ reference: 'r-2' })).toEqual(declined(/gift card/));
    expect(fake.payouts).toMatchObject([{ amount: 1200 }]);
  });
});

describe("a WooCommerce shop's decimals", () => {
  it.each([
    ['HUF', 0, 100],
    ['HUF', 2, 1],
    ['JPY', 2, 1],
    ['KWD', 2, 10],
  ])('make the step of %s with %i of them %i', async (currency, decimals, moneyStep) => {
    const { read } = await start({ currency }, { decimals });
    expect(await read()).toMatchObject({ moneyStep, paid: 3800 });
  });

  it('do not round an order that was placed with more of them', async () => {
    const { read, wire } = await start({ lines: [{ name: 'Mug', paid: 1250 }] });
    wire.on = ({ url }, answer) => (url.searchParams.has('dp') ? answer() : [200, { total: '18' }]);
    expect(await read()).toMatchObject({ moneyStep: 1, paid: 1750, lines: [{ paid: 1250 }] });
  });

  it('give a line the price that the customer saw, and refuse a fraction', async () => {
    const { read, stored, refund } = await start({ currency: 'HUF', shippingPaid: 0 }, { decimals: 0 });
    Object.assign(stored.items[0]!, { total: 3141.7, taxes: { 7: 848 } });
    Object.assign(stored.items[1]!, { total: 1000, taxes: { 7: 270 } });
    expect(await read()).toMatchObject({ paid: 526_000, lines: [{ paid: 399_000 }, { paid: 127_000 }] });
    expect(await refund({ currency: 'HUF', amount: 199_485 })).toEqual(declined(/multiples of 1.00 HUF/));
  });

  it.each([
    ['HUF', 0, 3],
    ['HUF', 0, 11],
    ['HUF', 0, 29],
    ['USD', 2, 5],
    ['JPY', 0, 7],
  ])('let a %s order with %i be refunded unit by unit, to the last (seed %i)', async (currency, decimals, seed) => {
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) % 10_000;
    const lines = [3, 1, 2, 1, 1].map((quantity) => ({ name: 'Tile', quantity, paid: 100 }));
    const { read, stored, refund, sent } = await start({ currency, lines, shippedDaysAgo: 12 }, { decimals });
    for (const item of stored.items) {
      const total = (random() + 1000) / 1.27 / 10 ** decimals;
      Object.assign(item, { total, taxes: { 7: total * 0.22, 8: total * 0.05 } });
    }
    const order = await read();
    const [step, shipping] = [order.moneyStep!, order.shippingPaid!];
    expect(sum(order.lines.map(({ paid }) => paid)) + shipping).toBe(order.paid);

    const units = order.lines.flatMap(({ id, paid, quantity }) =>
      Array.from({ length: quantity }, (_, n) => ({ id, price: share(paid / step, n, n + 1, quantity) * step })),
    );
    for (const [n, { id, price }] of units.entries()) {
      const amount = price + (n === units.length - 1 ? shipping : 0);
      const answer = await refund({ reference: `r-${n}`, currency, amount, lines: [{ id, quantity: 1 }] });
      expect(answer).toMatchObject({ outcome: 'done' });
    }
    expect([remainingOn(stored), (await read()).refunded]).toEqual([0, order.paid]);
    for (const { amount, line_items: booked = [] } of sent()) {
      const parts = booked.flatMap((line) => [line, ...line.refund_tax!]).map((part) => part.refund_total);
      expect(parts).toEqual(parts.map((part) => Number(part.toFixed(decimals))));
      expect(sum(parts)).toBeCloseTo(Number(amount), 6);
    }
  });
});
