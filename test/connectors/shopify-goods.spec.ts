import { describe, expect, it } from 'vitest';
import { gid, type FulfillmentOrder } from '../fakes/fake-shopify-order.js';
import { startShopify as start } from '../fakes/fake-shopify-start.js';
import { patient } from './support.js';

const FULFILLMENT_SCOPES = ['read_merchant_managed_fulfillment_orders', 'read_third_party_fulfillment_orders'];
const arrived = { shippedDaysAgo: 4, deliveredDaysAgo: 2 };

describe("a Shopify order's tips and downloads", () => {
  it.each(['Tip', 'Trinkgeld'])('leaves a tip called %s out of the lines, and in what was paid', async (name) => {
    const { order, units, read } = await start();
    const tip = { name, unitPrice: 900, discount: 0, tax: 0, requiresShipping: false, lacksProduct: 'tip' };
    Object.assign(order.items[1]!, tip);
    order.ship(units(0, 2), 3, 1);
    expect(await read()).toMatchObject({ status: 'delivered', paid: 3800, lines: [{ name: 'Mug' }] });
  });

  it('keeps goods that are called Tip, and a download that costs as much as the tip', async () => {
    const { order, read } = await start({ lines: ['Tip', 'Guide', 'Tip'].map((name) => ({ name, paid: 500 })) });
    order.items[1]!.requiresShipping = false;
    Object.assign(order.items[2]!, { requiresShipping: false, lacksProduct: 'tip' });
    expect((await read()).lines).toMatchObject([
      { name: 'Tip', intangible: false },
      { name: 'Guide', intangible: true },
    ]);
  });

  it('follows the goods, and not a download that has been fulfilled', async () => {
    const { order, units, read } = await start();
    order.items[1]!.requiresShipping = false;
    order.ship(units(1), 0);
    expect(await read()).toMatchObject({ status: 'pending', lines: [{ status: 'pending' }, { status: 'delivered' }] });
    const parcel = order.ship(units(0, 2), 3, 1);
    expect(await read()).toMatchObject({ status: 'delivered', deliveredAt: parcel.deliveredAt });
  });

  it('delivers an order of downloads alone as they are fulfilled', async () => {
    const { order, read } = await start();
    for (const item of order.items) item.requiresShipping = false;
    expect((await read()).status).toBe('pending');
    order.ship(order.unitsLeft(), 1);
    expect(await read()).toMatchObject({ status: 'delivered', deliveryAssumed: false });
  });
});

describe('a Shopify return that is restocked and not yet paid', () => {
  it.each(['RETURN', 'NO_RESTOCK'])('keeps its lines, and awaits its refund, with %s', async (restockType) => {
    const { order, read } = await start(arrived);
    order.addRefund({ lines: order.unitsLeft().map((units) => ({ ...units, restockType })) });
    expect(await read()).toMatchObject({
      status: 'delivered',
      refunded: 0,
      lines: [
        { quantity: 2, paid: 2400, refundedQuantity: 0 },
        { quantity: 1, paid: 900 },
      ],
      actions: [{ type: 'start_return', lines: [{ quantity: 2 }, { quantity: 1 }] }],
    });
  });

  it('is told from an edit, while other units are still to be sent', async () => {
    const { order, units, read } = await start({ lines: [{ name: 'Mug', quantity: 4, paid: 4000 }] });
    order.addRefund({ lines: [{ ...units(0)[0]!, restockType: 'CANCEL' }] });
    order.ship(units(0), 4, 2);
    order.addRefund({ lines: [{ ...units(0)[0]!, restockType: 'RETURN' }] });
    expect(await read()).toMatchObject({
      lines: [{ quantity: 3, paid: 3000 }],
      actions: [{ type: 'start_return', lines: [{ quantity: 1 }] }],
    });
  });

  it.each([true, false])('counts once while the return is open (may read returns: %s)', async (mayRead) => {
    const { fake, order, units, read } = await start(arrived);
    if (mayRead) fake.scopes.add('read_returns');
    order.returns = [{ id: gid('Return'), status: 'OPEN', lines: units(0) }];
    order.addRefund({ lines: [{ ...units(0)[0]!, restockType: 'RETURN' }] });
    expect(await read()).toMatchObject({ lines: [{ quantity: 2 }, {}], actions: [{ type: 'start_return' }] });
  });
});

describe("a Shopify order's fulfilment orders", () => {
  async function startWith(...parts: Partial<FulfillmentOrder>[]) {
    const started = await start();
    for (const scope of FULFILLMENT_SCOPES) started.fake.scopes.add(scope);
    const usual = { status: 'OPEN', requestStatus: 'UNSUBMITTED', methodType: 'SHIPPING' };
    started.order.fulfillmentOrders = parts.map((part) => ({ ...usual, ...part }));
    return started;
  }
  const cancellation = { reference: 'r-1', type: 'cancel_order', amount: 3800, currency: 'USD' } as const;

  it.each([
    ['OPEN', 'SUBMITTED', true],
    ['IN_PROGRESS', 'ACCEPTED', true],
    ['IN_PROGRESS', 'CANCELLATION_REQUESTED', true],
    ['IN_PROGRESS', 'UNSUBMITTED', true],
    ['OPEN', 'REJECTED', false],
    ['CANCELLED', 'CANCELLATION_ACCEPTED', false],
    ['CLOSED', 'ACCEPTED', false],
    ['ON_HOLD', 'UNSUBMITTED', false],
  ])('take %s and %s, on any page, for a warehouse at work: %s', async (status, requestStatus, has) => {
    const { read } = await startWith({}, {}, {}, {}, {}, { status, requestStatus });
    expect((await read()).withWarehouse).toBe(has);
  });

  it('stop a cancellation once a warehouse has the order', async () => {
    const { shop, id, fake, wire } = await startWith({ status: 'IN_PROGRESS', requestStatus: 'ACCEPTED' });
    expect(await shop.perform(id, cancellation, patient())).toMatchObject({ outcome: 'declined' });
    expect(wire.calls.filter((call) => fake.isWrite(call))).toEqual([]);
  });

  it.each([
    [['PICK_UP', 'NONE'], true],
    [['PICK_UP', 'SHIPPING'], false],
    [['PICKUP_POINT'], false],
    [[], false],
  ])('take %j for a pick-up: %s', async (methods, pickup) => {
    const { read } = await startWith(...methods.map((methodType) => ({ methodType })));
    expect((await read()).pickup).toBe(pickup);
  });

  it("are stood in for by the order's own statuses, where the scopes are missing", async () => {
    const { order, read } = await start();
    order.displayFulfillmentStatus = 'IN_PROGRESS';
    expect(await read()).toMatchObject({ withWarehouse: true, pickup: false });
    order.displayFulfillmentStatus = 'FULFILLED';
    order.ship(order.unitsLeft(), 1).displayStatus = 'PICKED_UP';
    expect(await read()).toMatchObject({ withWarehouse: false, pickup: true, status: 'delivered' });
  });
});

describe("a Shopify order's tags", () => {
  async function tagsWith(...scopes: string[]) {
    const { fake, shop, order, read } = await start({
      lines: ['A', 'B', 'C', 'D'].map((name) => ({ name, paid: 100 })),
    });
    for (const scope of scopes) fake.scopes.add(scope);
    order.items[0]!.tags = ['final-sale'];
    order.items[2]!.lacksProduct = 'custom';
    order.items[3]!.lacksProduct = 'deleted';
    const findings = (await shop.check(patient())).map(({ finding }) => finding).join();
    return { tags: (await read()).lines.map(({ tags }) => tags), findings };
  }

  it('are none for a custom item, and unknown for a product that was deleted', async () => {
    expect((await tagsWith('read_products')).tags).toEqual([['final-sale'], [], [], undefined]);
  });

  it('are unknown without the scope, which the check names', async () => {
    const unknown = [undefined, undefined, undefined, undefined];
    expect(await tagsWith()).toEqual({ tags: unknown, findings: expect.stringContaining('read_products') });
  });
});
