import { describe, expect, it } from 'vitest';
import { ZammadHelpdesk, zammadSettings } from '../../src/connectors/helpdesks/zammad/zammad-helpdesk.js';
import { originOf } from '../../src/inbox/machine-mail.js';
import { COLLEAGUE, DESKHAND } from '../fakes/fake-zammad-store.js';
import type { Article } from '../fakes/fake-zammad-store.js';
import { FakeZammad } from '../fakes/fake-zammad.js';
import { apiHelpdeskContract, connectHelpdesk } from './helpdesk-contract.js';
import { patient } from './support.js';

const MIRA = { email: 'mira@example.com', text: 'Where is order 1001?' };
const FORM = 'Shop <no-reply@shop.example>';
const LIST = { 'List-Post': '<mailto:help@shop.example>', 'List-Unsubscribe': '<mailto:leave@shop.example>' };
const DAY = 86_400_000;
const DONE = { outcome: 'done' };
const REFUSED = { outcome: 'not_done', retry: false };

const create = (settings: unknown) => new ZammadHelpdesk(zammadSettings.parse(settings));

apiHelpdeskContract('zammad', () => new FakeZammad(), create);

async function start(settings: object = {}, mail: Partial<Article> = {}) {
  const connected = await connectHelpdesk(new FakeZammad(), create, settings);
  const { fake, helpdesk } = connected;
  const id = fake.open(MIRA, mail);
  const read = async (ticketId = id) => (await helpdesk.readThread(ticketId, patient()))!;
  return {
    ...connected,
    id,
    read,
    store: fake.store,
    newest: async (ticketId = id) => (await read(ticketId)).messages.at(-1)!,
    webhook: () => connected.receive(fake.outbox.at(-1)!),
    reply: () => helpdesk.reply({ ticketId: id, text: 'On its way', key: 'key-1' }, patient()),
  };
}

describe('who wrote to Zammad', () => {
  it.each<[string, Partial<Article>]>([
    ['mail from someone else', { from: 'eve@example.com', created_by_id: 99 }],
    ['an address that is only a name', { from: '"mira@example.com" <eve@example.com>' }],
    ['an address that is only an unquoted name', { from: 'mira@example.com <eve@example.com>' }],
    ['mail with a CC', { cc: 'eve@example.com' }],
    ['mail to others too', { to: 'help@shop.example, eve@example.com' }],
    ['mail that wants replies elsewhere', { reply_to: 'eve@example.com' }],
    ['mail that wants replies elsewhere too', { reply_to: 'mira@example.com, eve@example.com' }],
    ['mail that an agent has logged', { created_by_id: COLLEAGUE }],
    ['a call', { type: 'phone' }],
  ])('does not vouch for %s', async (_, mail) => {
    const { newest, webhook } = await start({}, mail);
    const event = { requester: { email: MIRA.email, verified: false }, message: { author: 'customer' } };
    expect(await newest()).toMatchObject(event);
    expect(webhook()).toMatchObject({ fromCustomer: true, event: mail.reply_to ? undefined : event });
  });

  it('vouches for an address in any letter case, and for nothing else of the customer', async () => {
    const { newest } = await start({}, { from: '"Holt, Mira @home" <Mira@Example.com>' });
    expect((await newest()).requester).toEqual({ email: MIRA.email, verified: true });
  });

  describe.each([{}, { senderFromReplyTo: false }, { senderFromReplyTo: true }])('with the settings %j', (settings) => {
    it.each([
      ['Mira\r\n <Mira@example.com>', true],
      [FORM, false],
    ])('judges a mail from %j whose Reply-To Zammad takes for the sender', async (From, verified) => {
      const { fake, newest, webhook } = await start(settings);
      fake.senderFromReplyTo = true;
      const id = fake.openByMail({ From, 'Reply-To': MIRA.email }, MIRA.text);
      expect(webhook()).toMatchObject({ fromCustomer: true, event: undefined });
      expect((await newest(id)).requester).toEqual({ email: MIRA.email, verified });
    });
  });

  it.each([204, 403, 404])('does not vouch for a Reply-To where the original is answered with %i', async (status) => {
    const { fake, newest, wire } = await start();
    wire.on = (call, answer) => (call.url.pathname.includes('_plain/') ? [status] : answer());
    const id = fake.openByMail({ From: MIRA.email, 'Reply-To': MIRA.email }, MIRA.text);
    expect((await newest(id)).requester.verified).toBe(false);
  });

  it('fetches an original once, and does not go by an outage', async () => {
    const { fake, newest, wire } = await start();
    const id = fake.openByMail({ From: MIRA.email, 'Reply-To': MIRA.email }, MIRA.text);
    const answers = [false, true];
    wire.on = (call, answer) => (!call.url.pathname.includes('_plain/') || answers.shift() ? answer() : [502]);
    await expect(newest(id)).rejects.toMatchObject({ code: 'unavailable' });
    expect([(await newest(id)).requester.verified, (await newest(id)).requester.verified]).toEqual([true, true]);
  });

  it.each([
    ['shares its tickets', 1, false],
    ['does not share them', 2, true],
    ['cannot be read', 3, false],
  ])('judges a ticket whose organization %s', async (_, organization, verified) => {
    const { id, fake, newest, webhook } = await start();
    fake.ticket(id).organization_id = organization;
    fake.customerWrites(id, 'Any news?');
    expect(webhook()).toMatchObject({ fromCustomer: true, event: undefined });
    expect((await newest()).requester.verified).toBe(verified);
  });

  it.each<[Record<string, string>, string]>([
    [{ Precedence: 'list', ...LIST }, 'person'],
    [{ Precedence: 'bulk', ...LIST }, 'person'],
    [{ 'List-Unsubscribe': '<https://relay.example/leave>' }, 'person'],
    [{ 'X-Auto-Response-Suppress': 'All' }, 'person'],
    [{ From: FORM, 'Reply-To': MIRA.email }, 'relayed'],
    [{ From: FORM, 'Reply-To': MIRA.email, 'Auto-Submitted': 'auto-generated' }, 'relayed'],
    [{ Precedence: 'list', ...LIST, 'Auto-Submitted': 'auto-replied' }, 'machine'],
    [{ Precedence: 'bulk', 'List-Unsubscribe': '<https://news.example/leave>' }, 'machine'],
    [{ Precedence: 'list', 'X-Loop': 'yes' }, 'machine'],
  ])('reads a mail with %j as %s', async (headers, origin) => {
    const { fake, newest } = await start();
    const event = await newest(fake.openByMail({ From: MIRA.email, ...headers }, MIRA.text));
    expect(event.message.author === 'system' ? 'machine' : originOf(event, MIRA.text, true)).toBe(origin);
  });

  it.each([{ 'is-auto-response': true }, { 'send-auto-response': false }])(
    "takes %j with no original for a machine's, unless it opens the ticket",
    async (preferences) => {
      const { id, fake, read } = await start({}, { preferences });
      fake.mailArrives(id, 'I am away', { preferences });
      expect((await read()).messages).toMatchObject([
        { message: { author: 'customer' }, requester: { verified: false } },
        { message: { author: 'system' } },
      ]);
    },
  );

  it('vouches for the portal, and leaves that to the thread', async () => {
    const { newest, webhook } = await start({ trustEmail: false }, { type: 'web' });
    expect((await newest()).requester.verified).toBe(true);
    expect(webhook()).toMatchObject({ fromCustomer: true, event: undefined });
  });

  it("does not vouch for the form's message after a merge", async () => {
    const { id, fake, read } = await start();
    fake.colleagueMerges(fake.open({ ...MIRA, trusted: false }), id);
    expect((await read()).messages.map(({ requester }) => requester.verified)).toEqual([true, false]);
  });

  it.each<Partial<Article>>([{ from: 'Mail Delivery <MAILER-DAEMON@example.com>' }, { sender: 'System' }])(
    'takes %j for a machine',
    async (mail) => {
      const { webhook } = await start({}, mail);
      expect(webhook()).toMatchObject({ fromCustomer: false, event: { message: { author: 'system' } } });
    },
  );

  it.each([
    [MIRA.email, false],
    ['depot@carrier.example', true],
  ])('knows whether an internal mail to %s is private', async (to, hidden) => {
    const { newest } = await start({}, { sender: 'Agent', internal: true, to });
    expect((await newest()).message).toMatchObject({ author: 'agent', private: hidden });
  });

  it("links to files, and does not count the mail's own HTML as one", async () => {
    const { id, fake, url, read } = await start();
    fake.mailArrives(id, 'See this', { attachments: [{ id: 9, filename: 'mug.jpg', size: '4096' }] });
    expect((await read()).messages.map(({ message }) => message.attachments)).toEqual([
      [],
      [{ name: 'mug.jpg', url: `${url}/api/v1/ticket_attachment/${id}/501/9` }],
    ]);
  });

  it('leaves `wanted` open while only tags can decide it', async () => {
    const { id, fake, webhook } = await start({ labels: ['bot'], groups: [1] });
    expect(webhook()).toMatchObject({ wanted: undefined });
    fake.colleagueMoves(id, 'Escalations');
    expect(webhook()).toEqual({ kind: 'changed', ticketId: id, wanted: false, fromCustomer: false });
  });
});

describe('writing to Zammad', () => {
  it("mails the ticket's customer alone, in the mail's thread, and knows its echo", async () => {
    const { id, fake, store, reply, newest } = await start({}, { cc: 'eve@example.com' });
    expect(await reply()).toMatchObject(DONE);
    const sent = { type: 'email', sender: 'Agent', to: MIRA.email, cc: null, in_reply_to: '<500@mail.example>' };
    expect(store.articles.at(-1)).toMatchObject(sent);
    expect((await newest()).message.replyId).toBe('key-1');
    fake.mailArrives(id, 'Hello', { preferences: { deskhand_reply_id: 'key-1' } });
    expect((await newest()).message.replyId).toBeUndefined();
  });

  it.each(['', 'mira@local'])('sends nothing to a customer whose address is %j', async (email) => {
    const { id, fake, store, reply } = await start();
    store.userWith(MIRA.email).email = email;
    expect(await reply()).toMatchObject({ ...REFUSED, message: expect.stringContaining('no e-mail address') });
    expect(fake.screen(id).replies).toEqual([]);
  });

  it('follows Reply-To only once that address is the customer', async () => {
    const { id, fake, store, reply } = await start({}, { reply_to: 'ines@example.com' });
    expect(await reply()).toMatchObject(REFUSED);
    store.change(fake.ticket(id), { customer_id: store.userWith('ines@example.com').id });
    expect(await reply()).toMatchObject(DONE);
    expect(store.articles.slice(1).map(({ to }) => to)).toEqual(['ines@example.com']);
  });

  it("does not send one customer's answer to the next", async () => {
    const { id, fake, store, reply } = await start();
    store.change(fake.ticket(id), { customer_id: store.userWith('ines@example.com').id });
    expect(await reply()).toMatchObject(REFUSED);
    expect(fake.screen(id).replies).toEqual([]);
  });

  it("posts nothing once the agent's rights are gone, since a note would be public", async () => {
    const { id, fake, store, helpdesk, reply } = await start();
    await helpdesk.note(id, 'First', patient());
    store.rights.agent = false;
    const unsent = { outcome: 'not_done', message: expect.stringContaining('ticket.agent') };
    expect([await helpdesk.note(id, 'Second', patient()), await reply()]).toMatchObject([unsent, unsent]);
    expect(fake.screen(id)).toMatchObject({ replies: [], notes: ['First'] });
  });

  it('posts nothing while the rights cannot be made sure of', async () => {
    const { id, store, helpdesk, wire } = await start();
    wire.on = (call, answer) => (call.url.pathname.endsWith('/ticket_recent') ? [200, {}] : answer());
    expect(await helpdesk.note(id, 'First', patient())).toMatchObject({ outcome: 'not_done', retry: true });
    expect(store.articles).toHaveLength(1);
  });

  it("tells a group that is closed to us from a token that is no agent's", async () => {
    const { id, fake, store, read, reply } = await start();
    fake.colleagueMoves(id, 'Payroll');
    expect(await read()).toMatchObject({ hidden: true, wanted: false });
    expect(await reply()).toMatchObject(REFUSED);
    store.rights.agent = false;
    await expect(read()).rejects.toMatchObject({ code: 'unauthorized' });
  });

  it.each([2, '2', 'escalations'])('gives a ticket of ours to nobody in the group %j', async (team) => {
    const { id, fake, store, helpdesk, read } = await start({ teams: { default: team } });
    store.change(fake.ticket(id), { owner_id: DESKHAND });
    expect((await read()).owner).toBeUndefined();
    await helpdesk.handOver(id, helpdesk.settings.teams.default, patient());
    expect(fake.ticket(id)).toMatchObject({ owner_id: 1, group_id: 2, state_id: 1 });
  });

  it.each([2, 'Escalations'])('hands over to the group %j where only an admin may list the groups', async (team) => {
    const { id, fake, store, helpdesk } = await start();
    store.rights.listsGroups = false;
    expect(await helpdesk.handOver(id, String(team), patient())).toMatchObject(DONE);
    expect(fake.screen(id).team).toBe('Escalations');
  });

  it.each([true, false])(
    'names a group that it cannot hand over to, and opens the ticket; listed: %s',
    async (listed) => {
      const { id, fake, store, helpdesk } = await start();
      store.rights.listsGroups = listed;
      await helpdesk.setStatus(id, 'pending', patient());
      const answer = await helpdesk.handOver(id, 'Legal', patient());
      expect(answer).toMatchObject({ ...REFUSED, message: expect.stringContaining('Legal') });
      expect(fake.screen(id)).toMatchObject({ status: 'open', team: 'Support' });
    },
  );
});

describe('a Zammad that shows only tickets and articles', () => {
  async function startNarrow(hidden = /\/(ticket_recent|ticket_states|groups|users)\b/) {
    const started = await start();
    started.wire.on = (call, answer) => (hidden.test(call.url.pathname) ? [404] : answer());
    return started;
  }

  it('is read and written by the usual names', async () => {
    const { id, fake, helpdesk, newest, read, reply } = await startNarrow();
    expect((await newest()).requester).toEqual({ email: MIRA.email, verified: true });
    expect([await reply(), await helpdesk.setStatus(id, 'solved', patient())]).toMatchObject([DONE, DONE]);
    expect((await read()).closed).toBe(true);
    expect(await helpdesk.handOver(id, 'Escalations', patient())).toMatchObject(DONE);
    expect(fake.screen(id)).toMatchObject({ status: 'open', team: 'Escalations', replies: ['On its way'] });
  });

  it('does not mail a login from which the customer has never written', async () => {
    const { store, newest, reply } = await startNarrow();
    store.userWith(MIRA.email).email = 'old@example.com';
    expect((await newest()).requester).toEqual({ verified: false });
    expect(await reply()).toMatchObject(REFUSED);
  });

  it("gets no note that an organization's members might read", async () => {
    const { id, fake, store, helpdesk } = await startNarrow();
    Object.assign(fake.ticket(id), { organization_id: 5 });
    expect(await helpdesk.note(id, 'First', patient())).toMatchObject({ outcome: 'not_done' });
    expect(store.articles).toHaveLength(1);
  });

  it("does not count a reply that became a customer's note as sent", async () => {
    const { store, reply } = await startNarrow();
    store.rights.agent = false;
    expect(await reply()).toMatchObject(REFUSED);
  });

  it('gets warnings from the check, unless nothing answers', async () => {
    const statusesWith = async (hidden: RegExp) =>
      (await (await startNarrow(hidden)).helpdesk.check(patient())).map(({ status }) => status);
    const narrow = await statusesWith(/\/(ticket_recent|ticket_states|groups|search)\b/);
    expect(narrow.filter((status) => status !== 'ok')).toEqual(['warning', 'warning', 'warning', 'warning']);
    expect(await statusesWith(/./)).toEqual(['failure']);
  });
});

describe("Zammad's states", () => {
  it('goes by their types', async () => {
    const { id, fake, store, helpdesk, read } = await start();
    for (const state of store.states) state.name = `Status ${state.id}`;
    store.states[3]!.active = false;
    await helpdesk.setStatus(id, 'solved', patient());
    expect([fake.ticket(id).state_id, (await read()).closed]).toEqual([7, true]);
  });

  it('sets the chosen pending state, with its end', async () => {
    const { id, fake, helpdesk, read } = await start({ states: { pending: 'Pending Close' }, pendingFor: '2d' });
    await helpdesk.setStatus(id, 'pending', patient());
    const { state_id: state, pending_time: end } = fake.ticket(id);
    expect([state, Math.round((Date.parse(end!) - Date.now()) / DAY), (await read()).closed]).toEqual([6, 2, false]);
  });

  it("keeps a colleague's closed state", async () => {
    const { id, fake, store, helpdesk } = await start();
    store.change(fake.ticket(id), { state_id: 7 });
    expect(await helpdesk.setStatus(id, 'solved', patient())).toMatchObject(DONE);
    expect(fake.ticket(id).state_id).toBe(7);
  });

  it('neither answers nor reopens a merged ticket', async () => {
    const { id, fake, helpdesk, read, reply } = await start();
    fake.colleagueMerges(id, fake.open(MIRA));
    const writes = [reply(), helpdesk.setStatus(id, 'pending', patient()), helpdesk.handOver(id, undefined, patient())];
    expect(await Promise.all(writes)).toMatchObject([REFUSED, REFUSED, REFUSED]);
    expect([fake.ticket(id).state_id, (await read()).closed]).toEqual([5, true]);
  });
});

describe('polling Zammad', () => {
  it.each([
    ['change at one instant', 0, false],
    ['change again between pages', 1, true],
  ])('misses none of 250 tickets that %s', async (_name, step, restless) => {
    const { fake, helpdesk, id } = await start();
    const since = new Date(Date.now() - DAY);
    const ids = Array.from({ length: 250 }, (_, n) => fake.open({ ...MIRA, at: new Date(since.getTime() + n * step) }));
    const found = new Set<string>();
    let cursor: string | undefined;
    do {
      const page = await helpdesk.changedSince(since, cursor, patient());
      for (const { ticketId } of page.tickets) found.add(ticketId);
      if (restless) for (const { ticketId } of page.tickets.slice(0, 5)) fake.colleagueTakes(ticketId);
      cursor = page.cursor;
    } while (cursor !== undefined);
    expect(found).toEqual(new Set([id, ...ids]));
  });
});

describe("Zammad's check", () => {
  const problemsOf = async (helpdesk: ZammadHelpdesk) =>
    (await helpdesk.check(patient())).filter(({ status }) => status !== 'ok').map((c) => `${c.status}: ${c.finding}`);

  it("fails a token that is no agent's", async () => {
    const { store, helpdesk } = await start();
    expect(await problemsOf(helpdesk)).toEqual([]);
    store.rights.agent = false;
    expect(await problemsOf(helpdesk)).toEqual([expect.stringMatching(/^failure.*agent/)]);
  });

  it('only warns where the groups are listed to an admin alone', async () => {
    const { store, helpdesk } = await start({ teams: { default: 'Escalations' } });
    store.rights.listsGroups = false;
    expect(await problemsOf(helpdesk)).toEqual([expect.stringMatching(/^warning.*groups/)]);
  });

  it('names the groups and states that will not work', async () => {
    const settings = { groups: ['support'], teams: { default: 2, legal: 'Legal' }, states: { solved: 'open' } };
    const { store, helpdesk } = await start(settings);
    store.groups[0]!.email_address_id = null;
    store.rights.groups[2] = ['read'];
    const expected = [/^failure.*Legal/, /^warning.*Escalations/, /^warning.*Support.*mail/, /^failure.*solved/];
    expect(await problemsOf(helpdesk)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});
