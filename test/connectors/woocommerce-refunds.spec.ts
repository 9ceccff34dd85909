import { describe, expect, it } from 'vitest';
import type { ActionRequest } from '../../src/connectors/shops/shop.js';
import type { Answer } from '../../src/demo/json-server.js';
import { CallError } from '../../src/harness/result.js';
import type { StoredOrder } from '../fakes/fake-woocommerce-records.js';
import { startWoocommerce as start } from '../fakes/fake-woocommerce-start.js';

const shipped = { shippedDaysAgo: 12 };
const booked = (quantity: number, net: number, tax: number) => ({
  quantity,
  refund_total: net,
  refund_tax: [{ id: 7, refund_total: tax }],
});
const declined = (message: RegExp) => ({ outcome: 'declined', message: expect.stringMatching(message) });

describe('a WooCommerce refund', () => {
  it('goes through the gateway, splits off the tax, and restocks nothing', async () => {
    const { refund, sent } = await start(shipped);
    await refund();
    expect(sent()).toMatchObject([
      { amount: '12.00', api_refund: true, api_restock: false, line_items: [booked(1, 10, 2)] },
    ]);
  });

  it('books no more on a line than the approved amount, over each of its tax rates', async () => {
    const { refund, sent, stored, fake } = await start(shipped);
    stored.items[0]!.taxes = { 7: 3, 8: 1 };
    await refund({ amount: 601 });
    const taxes = [
      { id: 7, refund_total: 0.75 },
      { id: 8, refund_total: 0.25 },
    ];
    expect(sent()[0]!.line_items).toMatchObject([{ refund_total: 5.01, refund_tax: taxes }]);
    expect(fake.payouts).toMatchObject([{ amount: 601 }]);
  });

  it('books the shipping with the last item, even a free one', async () => {
    const { refund, sent } = await start({ ...shipped, lines: [{ name: 'Sample', paid: 0 }] });
    await refund({ amount: 500 });
    expect(sent()[0]!.line_items).toMatchObject([booked(1, 0, 0), booked(0, 4.17, 0.83)]);
  });

  it('is not sent again for a reference that the order shows', async () => {
    const { refund, fake } = await start(shipped);
    await refund();
    expect([await refund(), fake.payouts.length]).toMatchObject([{ outcome: 'done' }, 1]);
  });

  it('is declined when WooCommerce says that it did not call the gateway', async () => {
    const { refund, fake } = await start(shipped);
    fake.declineNext();
    expect(await refund()).toMatchObject(declined(/does not support automatic refunds/));
  });

  it.each([
    'Operation timed out.',
    'Zeitüberschreitung bei der Verbindung zum Zahlungsanbieter.',
    '支付网关请求超时',
    'An error occurred while attempting to create the refund using the payment gateway API.',
  ])('has an unknown outcome when the gateway fails with "%s"', async (message) => {
    const { refund, read, fake } = await start(shipped);
    Object.assign(fake, { gateway: 'times out', timeOutMessage: message });
    await expect(refund()).rejects.toThrow(`may have paid. WooCommerce says: ${message}`);
    expect([fake.payouts.length, (await read()).actions]).toEqual([1, []]);
  });

  it.each(['cod', 'bacs'])('is left to a person for a payment by %s', async (paymentMethod) => {
    const { refund, sent } = await start(shipped, { paymentMethod });
    expect([await refund(), sent()]).toEqual([{ outcome: 'delegated' }, []]);
  });

  it('counts against the whole order when its lines cannot be read', async () => {
    const { refund, read, wire } = await start(shipped);
    await refund();
    wire.on = (call, answer) => {
      const given = answer();
      if (!call.url.pathname.endsWith('/refunds')) return given;
      return [200, (given[1] as object[]).map((each) => ({ ...each, line_items: [{ id: 1 }] }))];
    };
    expect(await read()).toMatchObject({ refunded: 1200, lines: [{ refundedQuantity: 0 }, {}] });
  });

  it('keeps the key out of a refusal that quotes it', async () => {
    const { refund, fake, wire } = await start(shipped);
    const body = { code: 'woocommerce_rest_cannot_create_order_refund', message: fake.secrets.join(' ') };
    wire.on = (call, answer) => (fake.isWrite(call) ? [500, body] : answer());
    await expect(refund()).rejects.toThrow(/says: \[secret] \[secret]$/);
  });

  it('neither counts nor repeats a record that the gateway has not confirmed', async () => {
    const { refund, read, fake, stored, sent } = await start(shipped);
    fake.gateway = 'crashes';
    await expect(refund()).rejects.toThrow(CallError);
    expect(await read()).toMatchObject({ refunded: 0, actions: [], lines: [{ refundedQuantity: 0 }, {}] });
    await expect(refund()).rejects.toThrow(/has not confirmed/);
    expect(await refund({ reference: 'r-2' })).toMatchObject(declined(/never confirmed/));
    expect(sent()).toHaveLength(1);

    stored.refunds[0]!.paidOut = true;
    expect(await read()).toMatchObject({ refunded: 1200, actions: [{ reference: 'r-1', status: 'succeeded' }] });
  });

  it('is not done just because a record was made', async () => {
    const { refund, fake, wire } = await start(shipped);
    wire.on = (call, answer) => {
      if (!fake.isWrite(call)) return answer();
      return fake.handle({
        ...call,
        body: Buffer.from(call.body.toString().replace('"api_refund":true', '"api_refund":false')),
      });
    };
    await expect(refund()).rejects.toThrow(/has not confirmed/);
  });

  it.each<[Answer]>([[[500, { code: 'internal_server_error' }]], [[400, { code: 'a_plugin' }]], [[408]], [[201, {}]]])(
    'has an unknown outcome on %j',
    async (reply) => {
      const { refund, fake, wire } = await start(shipped);
      wire.on = (call, answer) => (fake.isWrite(call) ? reply : answer());
      await expect(refund()).rejects.toThrow(CallError);
    },
  );

  it('is not done when the key is read-only, or the host throttles it', async () => {
    const { refund, fake, wire } = await start(shipped);
    fake.apiKey.permissions = 'read';
    expect(await refund()).toEqual({
      outcome: 'not_done',
      message: expect.stringMatching(/Read\/Write/),
      retry: false,
    });
    wire.on = (call, answer) => (fake.isWrite(call) ? [429] : answer());
    expect(await refund()).toMatchObject({ outcome: 'not_done', retry: true });
  });

  it.each<[Partial<StoredOrder>, Partial<ActionRequest>, RegExp]>([
    [{ status: 'on-hold' }, {}, /is not paid/],
    [{ status: 'trash' }, {}, /no longer has/],
    [{}, { currency: 'EUR' }, /is in USD/],
    [{}, { amount: 3801 }, /more than is left/],
    [{}, { amount: undefined }, /no amount/],
    [{}, { lines: [{ id: '1', quantity: 1 }] }, /not on the order/],
    [{}, { type: 'start_return' }, /no way/],
  ])('is declined unsent for %j and %j', async (more, request, message) => {
    const { refund, sent } = await start(shipped, more);
    expect([await refund(request), sent()]).toMatchObject([declined(message), []]);
  });
});

describe('a WooCommerce cancellation', () => {
  it('books and restocks all that is left, with shipping and fees', async () => {
    const { refund, cancel, read, sent, stored } = await start();
    stored.items.push({ id: 1, kind: 'fee_lines', name: 'Gift wrap', quantity: 1, total: 2, taxes: { 7: 0.4 } });
    await refund({ reference: 'r-0' });
    expect(await cancel(2840)).toMatchObject({ outcome: 'done', result: { type: 'cancel_order', amount: 2840 } });
    expect(sent()[1]).toMatchObject({
      api_restock: true,
      line_items: [booked(1, 10, 2), booked(1, 7.5, 1.5), booked(0, 4.17, 0.83), booked(0, 2, 0.4)],
    });
    expect(await read()).toMatchObject({ status: 'cancelled', paid: 4040, refunded: 4040 });
  });

  it.each<[Partial<StoredOrder>, number]>([
    [{ status: 'completed' }, 3800],
    [{ status: 'packing' }, 3800],
    [{ completedAt: Date.now() }, 3800],
    [{ meta: { _wc_shipment_tracking_items: [{ tracking_number: 'JD01' }] } }, 3800],
    [{}, 3300],
  ])('is declined unsent for %j and %i', async (more, amount) => {
    const { cancel, sent } = await start({}, more);
    expect([await cancel(amount), sent()]).toMatchObject([{ outcome: 'declined' }, []]);
  });

  it.each(['stays open', 'is sent meanwhile'])('is only a refund when the order %s', async (fate) => {
    const { cancel, read, fake, wire, stored } = await start();
    fake.closesRefundedOrders = fate !== 'stays open';
    wire.on = (call, answer) => {
      if (fake.isWrite(call) && fate !== 'stays open') stored.completedAt = Date.now();
      return answer();
    };
    await expect(cancel()).rejects.toThrow(/does not show the action as done/);
    const { actions, refunded } = await read();
    expect([refunded, actions.map(({ type, reference }) => [type, reference])]).toEqual([
      3800,
      [['refund', undefined]],
    ]);
  });

  it('does not pass for unsent when the read after it fails', async () => {
    const { cancel, fake, wire } = await start();
    wire.on = (call, answer) => (fake.isWrite(call) ? [answer(), fake.throttleNext(120)][0]! : answer());
    await expect(cancel()).rejects.toThrow(CallError);
    expect(fake.payouts).toHaveLength(1);
  });
});
