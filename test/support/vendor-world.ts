import { expect } from 'vitest';
import type { Role } from '../../src/app.module.js';
import type { Call } from '../../src/demo/json-server.js';
import type { FakeHelpdesk } from '../fakes/fake-helpdesk.js';
import type { FakeShop } from '../fakes/fake-shop.js';
import { listen, until } from './fixtures.js';
import { asUsual, broken } from './outside.js';
import { query } from './postgres.js';
import { World } from './world.js';

export interface VendorOptions {
  /** Laid over the helpdesk's settings. */
  readonly desk?: object;
  /** In place of the `http` shop. */
  readonly shop?: FakeShop;
  readonly settings?: Record<string, object | string>;
  readonly role?: Role;
}

/** A Deskhand whose helpdesk, `desk`, is a vendor's. Webhooks go out only when a test delivers them. */
export async function vendorWorld<Fake extends FakeHelpdesk>(fake: Fake, options: VendorOptions = {}) {
  const { desk, shop, settings, role } = options;
  const world = await World.prepare();
  const wire = { desk: asUsual, shop: asUsual, calls: [] as Call[] };
  const url = await listen((call) => (wire.calls.push(call), wire.desk(call, () => fake.handle(call))));
  const helpdesks = { desk: { ...fake.settings(url), resendAfter: '300ms', ...desk } };
  if (shop) world.connections.shop = shop.settings(await listen((call) => wire.shop(call, () => shop.handle(call))));
  world.configure({ settings: { helpdesks, ...settings } });
  await world.open(role);
  const rows = <Row>(sql: string) => query<Row & object>(world.environment.DATABASE_URL!, sql);
  if (role !== 'api') await until(async () => (await rows('select from polls')).length > 0);

  /** Posts the webhooks that are due, and waits until their threads have been read. */
  async function deliver({ wait = true } = {}): Promise<void> {
    for (const { body, headers } of fake.outbox.splice(0))
      await world.http.post('/v1/webhooks/desk').type('json').set(headers).send(body).expect(202);
    if (wait) await until(async () => (await rows('select from thread_reads where due_at is not null')).length === 0);
  }

  /** Deskhand's id for one of the helpdesk's tickets. */
  async function idOf(externalId: string): Promise<string | undefined> {
    const all = await rows<{ id: string; key: string }>('select id, external_id as key from tickets');
    return all.find(({ key }) => key === externalId)?.id;
  }

  const settled = async (externalId: string) => world.settled(await until(() => idOf(externalId)));

  /** Waits until nothing more is to be written to the helpdesk. */
  const written = () => until(async () => (await rows('select from ledger where due_at is not null')).length === 0);

  /** A refund of $32.00 in the `http` shop that waits for its reviewer. */
  async function waitingRefund() {
    const order = world.order();
    const id = fake.open({ email: order.customer.email!, text: broken(order) });
    await deliver();
    const { review, summary } = await settled(id);
    expect(review, summary).toMatchObject({ actions: [{ type: 'refund', amount: 3200 }] });
    return { order, id, review: review! };
  }

  return { world, fake, wire, rows, deliver, idOf, settled, written, waitingRefund };
}
