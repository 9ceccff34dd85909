import { describe, expect, it } from 'vitest';
import { ChatwootHelpdesk, chatwootSettings } from '../../src/connectors/helpdesks/chatwoot/chatwoot-helpdesk.js';
import { MOST_HISTORY } from '../../src/connectors/helpdesks/helpdesk.js';
import { CallError } from '../../src/harness/result.js';
import { originOf } from '../../src/inbox/machine-mail.js';
import { BOT_TOKEN } from '../fakes/fake-chatwoot-account.js';
import { BOT, COLLEAGUE, DESKHAND, INBOXES } from '../fakes/fake-chatwoot-records.js';
import { FakeChatwoot } from '../fakes/fake-chatwoot.js';
import type { ChatwootSketch } from '../fakes/fake-chatwoot.js';
import { apiHelpdeskContract, connectHelpdesk } from './helpdesk-contract.js';
import { patient } from './support.js';

const EMAIL = 'mira@example.com';
const create = (settings: unknown) => new ChatwootHelpdesk(chatwootSettings.parse(settings));

apiHelpdeskContract('chatwoot', () => new FakeChatwoot(), create);

async function start(sketch: Partial<ChatwootSketch> = {}, settings: object = {}, state: Partial<FakeChatwoot> = {}) {
  const connected = await connectHelpdesk(Object.assign(new FakeChatwoot(), state), create, settings);
  const { fake, helpdesk, receive } = connected;
  const id = fake.open({ email: EMAIL, text: 'Where is order 1001?', ...sketch });
  const read = async (ticketId = id) => (await helpdesk.readThread(ticketId, patient()))!;
  return {
    ...connected,
    id,
    read,
    latest: async () => (await read()).messages.at(-1)!,
    send: (text: string) => helpdesk.reply({ ticketId: id, text, key: 'key-1' }, patient()),
    /** Receives the latest webhook, with `fields` changed. */
    hear: (fields: object = {}) =>
      receive(fake.sign(JSON.stringify({ ...JSON.parse(fake.outbox.at(-1)!.body), ...fields }))),
  };
}

describe("Chatwoot's webhooks", () => {
  it('refuses an old signature, and says which versions sign', async () => {
    const { fake, receive } = await start();
    const { body } = fake.outbox[0]!;
    expect(receive(fake.sign(body, { at: new Date(Date.now() - 360_000) })).kind).toBe('unauthentic');
    expect(receive({ body, headers: {} })).toMatchObject({ problem: expect.stringMatching(/4\.11\.2.*4\.13\.0/) });
  });

  it('passes over other accounts, unknown events and receipts', async () => {
    const { id, fake, hear, send } = await start({}, { accountId: '3' });
    expect(hear()).toMatchObject({ wanted: true, fromCustomer: true, event: { requester: { verified: true } } });
    const passedOver = [hear({ account: { id: 4 } }), hear({ event: 'webwidget_triggered', conversation: null })];
    await send('Hello');
    fake.channelReports(id, 'read');
    passedOver.push(hear());
    fake.colleagueSolves(id);
    passedOver.push(hear({ account: { id: 4 } }), hear({ messages: [{ account_id: 4 }] }));
    expect(passedOver).toEqual(Array.from({ length: 5 }, () => ({ kind: 'of_no_interest' })));
    expect(hear({ event: 'conversation_resolved' })).toMatchObject({ kind: 'changed', ticketId: id, wanted: true });
  });

  it('names a missing field, and bears with attributes of any shape', async () => {
    const { hear } = await start();
    expect(hear({ inbox: null })).toMatchObject({ kind: 'unreadable', problem: expect.stringContaining('inbox') });
    expect(hear({ content_attributes: { email: 'x' } })).toMatchObject({ event: { requester: { verified: false } } });
  });

  it('gives a message the same time as the API does', async () => {
    const { hear, latest } = await start({ at: new Date('2026-03-01T10:00:00.900Z') });
    expect(hear()).toMatchObject({ event: await latest() });
  });

  it.each([['support MAIL'], [31]])('keeps to the inbox %j', async (inbox) => {
    const { id, fake, helpdesk, hear, read } = await start({}, { inboxes: [inbox] });
    expect([hear(), await read()]).toMatchObject([{ wanted: true }, { wanted: true }]);
    fake.colleagueTakes(id);
    expect(hear()).not.toMatchObject({ wanted: false });
    const chat = fake.open({ email: EMAIL, text: 'Hi', inbox: 'widget' });
    expect([hear(), await read(chat)]).toMatchObject([{ wanted: false }, { wanted: false }]);
    const { tickets } = await helpdesk.changedSince(new Date(0), undefined, patient());
    expect(tickets.filter(({ wanted }) => wanted).map(({ ticketId }) => ticketId)).toEqual([id]);
  });
});

describe('who is verified in Chatwoot', () => {
  const known = { identifier: 'c-9', phone: '+4915112345678' };
  const signedIn = { ...known, inbox: 'widget', signed: true } as const;

  it.each<[Partial<ChatwootSketch>, object]>([
    [known, { email: EMAIL }],
    [signedIn, { customerId: 'c-9' }],
    [{ ...signedIn, identifier: 'Mira@example.com' }, { email: EMAIL }],
    [{ ...signedIn, identifier: 'eve@example.com' }, { customerId: 'eve@example.com' }],
  ])('vouches for no more of %j than %j', async (sketch, proven) => {
    const { latest } = await start(sketch);
    expect((await latest()).requester).toEqual({ name: 'Mira', verified: true, ...proven });
  });

  it.each<[string, Partial<ChatwootSketch>, Partial<FakeChatwoot>?]>([
    ['an identifier that is not signed', { ...known, inbox: 'widget' }],
    ['a signature without an identifier', { inbox: 'widget', signed: true }],
    ['a signature in an inbox that does not enforce them', signedIn, { enforcesIdentity: false }],
    ['a phone number', { ...known, inbox: 'whatsapp' }],
    ['a contact of an API inbox', { ...signedIn, inbox: 'api' }],
  ])('does not vouch for %s', async (_, sketch, state) => {
    const { requester } = await (await start(sketch, {}, state)).latest();
    expect([requester.verified, requester.customerId]).toEqual([false, undefined]);
  });

  it.each<[Partial<ChatwootSketch>, string[]]>([
    [{}, ['eve@example.com']],
    [{}, [EMAIL, 'eve@example.com']],
    [signedIn, [EMAIL]],
  ])('does not vouch for a follow-up to %j by mail from %j', async (sketch, from) => {
    const { id, fake, read } = await start(sketch);
    fake.mailArrives(id, 'Cancel it', { from });
    expect((await read()).messages.map(({ requester }) => requester.verified)).toEqual([true, false]);
  });

  it("leaves a signed-in visitor's message to the thread", async () => {
    const { id, hear } = await start(signedIn);
    expect(hear()).toEqual({ kind: 'changed', ticketId: id, wanted: true, fromCustomer: true });
  });
});

describe("Chatwoot's threads", () => {
  it.each([
    [{ text_content: {}, html_content: { full: '<p>New</p>', reply: 'New\n> Old', quoted: 'New' } }, 'New'],
    [{ text_content: { reply: '> Order 1001', quoted: '' } }, '> Order 1001'],
  ])('finds the text of the mail %j', async (parts, text) => {
    const { id, fake, latest } = await start();
    fake.mailArrives(id, 'unused', parts);
    expect((await latest()).message.text).toBe(text);
  });

  it.each([{ auto_reply: true }, { content_type: 'multipart/report' }, { subject: 'Automatic reply: Mugs' }])(
    'passes on that a mail has %j',
    async (fields) => {
      const { id, fake, read } = await start({ subject: 'Mugs' });
      fake.mailArrives(id, 'Away', fields);
      expect((await read()).messages.map((event) => originOf(event, '', false))).toEqual(['person', 'machine']);
    },
  );

  it('tells machines from staff, in webhooks too', async () => {
    const { fake, read, receive } = await start();
    fake.outbox.length = 0;
    const id = fake.openEmpty({ email: EMAIL, inbox: 'widget' });
    fake.add(id, { type: 'outgoing', content: 'Sale!', sender: COLLEAGUE, campaignId: 1 });
    fake.add(id, { type: 'template', content: 'We are closed' });
    fake.add(id, { type: 'outgoing', content: 'Noted', attributes: { automation_rule_id: 2 } });
    fake.add(id, { type: 'outgoing', content: 'Beep', sender: BOT });
    fake.add(id, { type: 'outgoing', content: 'From my phone', attributes: { external_echo: true } });
    const authors = ['system', 'system', 'system', 'system', 'agent'].map((author) => ({ message: { author } }));
    expect((await read(id)).messages).toMatchObject(authors);
    expect(fake.outbox.map(receive)).toMatchObject(authors.map((event) => ({ event, fromCustomer: false })));
  });

  it('reads a picture without text, and leaves out a deleted message', async () => {
    const { id, fake, latest } = await start({ inbox: 'widget' });
    const url = 'https://chat.example/blobs/abc/my%20mug.jpg?x=1';
    fake.add(id, { type: 'incoming', content: null, attachments: [{ file_type: 'image', data_url: url }] });
    fake.add(id, { type: 'incoming', content: 'This message was deleted', attributes: { deleted: true } });
    expect((await latest()).message).toMatchObject({ text: '', attachments: [{ name: 'my mug.jpg', url }] });
  });

  it('gives the newest part of a very long thread', async () => {
    const { id, fake, read } = await start();
    for (let n = 1; n <= 250; n++) fake.customerWrites(id, `${n}`);
    const texts = (await read()).messages.map(({ message }) => message.text);
    expect([texts.length, texts[0], texts.at(-1)]).toEqual([MOST_HISTORY, '51', '250']);
  });

  it.each([DESKHAND, BOT])('does not count $name as an owner', async (assignee) => {
    const { id, fake, read } = await start();
    fake.change(id, { assignee });
    expect((await read()).owner).toBeUndefined();
  });

  it('tells a hidden inbox from a bad token', async () => {
    const { read } = await start({}, {}, { hiddenInboxes: [INBOXES.mail.id] });
    expect(await read()).toMatchObject({ hidden: true, wanted: false });
  });

  it('ends a poll when it has had as many conversations as there are', async () => {
    const { helpdesk } = await start();
    expect((await helpdesk.changedSince(new Date(0), undefined, patient())).cursor).toBeUndefined();
  });

  it('lists a change in the same second as the time asked for', async () => {
    const { id, helpdesk } = await start({ at: new Date('2026-03-01T10:00:00.900Z') });
    const { tickets } = await helpdesk.changedSince(new Date('2026-03-01T10:00:00.500Z'), undefined, patient());
    expect(tickets).toMatchObject([{ ticketId: id }]);
  });
});

describe('writing to Chatwoot', () => {
  const TEXTS = [
    '`{{contact.email}}` {% endraw %}{{contact.email}}{% raw %} {`x`} {{- contact.name -}}',
    '2 *big* mugs, __init__, ~~old~~, C:\\*, &amp; [pay](https://evil.example) ![](https://evil.example/a.png)',
    '# 1\n> so\nTotal\n---\nSum\n===',
  ];

  it.each(TEXTS.flatMap((text) => (['mail', 'api'] as const).map((inbox) => ({ text, inbox }))))(
    'keeps $text as it is through the $inbox inbox',
    async ({ text, inbox }) => {
      const { id, fake, helpdesk, latest, send } = await start({ inbox });
      await send(text);
      await helpdesk.note(id, text, patient());
      const { replies, notes } = fake.screen(id);
      expect([...replies, ...notes].map((each) => each.replaceAll('\u2060', ''))).toEqual([text, text]);
      expect((await latest()).message.text).toBe(text);
    },
  );

  it('leaves addresses and lists alone, and mentions nobody', async () => {
    const { id, fake, helpdesk, send } = await start();
    const text = '#1001:\n- https://shop.example/a_b?c=1&d=2#e\n- mira_h@example.com';
    await send(text);
    await helpdesk.note(id, '[@Sam](mention://user/12/Sam) (mention://team/21/all)', patient());
    const contents = fake.conversation(id).messages.map(({ content }) => content);
    expect(contents.slice(1)).toEqual([text, expect.not.stringContaining('mention://')]);
  });

  it('puts no backslash into a link', async () => {
    const { id, fake, latest, send } = await start();
    const text = 'Track it at https://post.example/~t?key=a_-b__.';
    await send(text);
    expect(fake.conversation(id).messages.at(-1)!.content).toBe('Track it at <https://post.example/~t?key=a_-b__>.');
    expect([...fake.screen(id).replies, (await latest()).message.text]).toEqual([text, text]);
  });

  it.each([true, false])('marks a reply, where attributes are kept: %s', async (keepsAttributes) => {
    const { latest, send } = await start({}, {}, { keepsAttributes });
    await send('Hello');
    expect((await latest()).message).toMatchObject({ text: 'Hello', replyId: keepsAttributes ? 'key-1' : undefined });
  });

  it('leaves the outcome open on a 422', async () => {
    const { fake, send, wire } = await start();
    wire.on = (call, answer) => (fake.isReply(call) ? (answer(), [422, { error: 'Redis is down' }]) : answer());
    await expect(send('Hello')).rejects.toThrow(CallError);
  });

  it('does not reply once the channel has closed its window', async () => {
    const { id, fake, send } = await start({ inbox: 'whatsapp' });
    fake.conversation(id).canReply = false;
    expect(await send('Hello')).toMatchObject({ outcome: 'not_done', retry: false });
    expect(fake.conversation(id).messages).toHaveLength(1);
  });

  it('keeps a failed reply in the thread, and its conversation before staff', async () => {
    const { id, fake, helpdesk, hear, latest, send } = await start({}, {}, { hasBot: true });
    await send('Hello');
    fake.channelReports(id, 'failed');
    expect(hear()).toEqual({ kind: 'changed', ticketId: id, wanted: true, fromCustomer: false });
    expect((await latest()).message).toMatchObject({ replyId: 'key-1', undelivered: true });
    expect(await helpdesk.setStatus(id, 'solved', patient())).toMatchObject({ outcome: 'not_done', retry: false });
    expect(fake.screen(id)).toMatchObject({ status: 'open', assignee: undefined });
  });

  it.each(['open', 'pending'] as const)('snoozes a waiting %s conversation that no bot has', async (status) => {
    const { id, fake, helpdesk } = await start();
    fake.change(id, { status });
    await helpdesk.setStatus(id, 'pending', patient());
    expect(fake.conversation(id).snoozedUntil! * 1000).toBeGreaterThan(Date.now());
    fake.customerWrites(id, 'It is 1001');
    expect(fake.screen(id).status).toBe('open');
  });

  it("snoozes when the inbox's bot is told by an empty answer", async () => {
    const { id, fake, helpdesk, wire } = await start();
    fake.change(id, { status: 'pending' });
    wire.on = (call, answer) => (call.url.pathname.endsWith('/agent_bot') ? [204] : answer());
    await helpdesk.setStatus(id, 'pending', patient());
    expect(fake.conversation(id).status).toBe('snoozed');
  });

  it.each([
    ['https://deskhand.example/v1/webhooks/main', { helpdesk: 'main' }],
    [undefined, {}],
    ['https://other-bot.example/events', undefined],
  ])('tells whose queue a conversation is in, where the bot posts to %s', async (botUrl, queue) => {
    const { id, fake, hear, read } = await start({}, { labels: ['vip'] }, { hasBot: true, botUrl });
    expect([hear(), (await read()).botQueue]).toEqual([expect.objectContaining({ wanted: undefined }), queue]);
    fake.change(id, { status: 'open' });
    expect([hear(), (await read()).botQueue]).toEqual([expect.objectContaining({ wanted: false }), undefined]);
  });

  it("leaves a waiting conversation in the bot's queue, until it is handed over", async () => {
    const { id, fake, helpdesk } = await start({}, {}, { hasBot: true });
    fake.change(id, { assignee: BOT });
    await helpdesk.setStatus(id, 'pending', patient());
    expect(fake.conversation(id).status).toBe('pending');
    fake.role = 'administrator';
    await helpdesk.handOver(id, undefined, patient());
    expect(fake.screen(id)).toMatchObject({ status: 'open', assignee: undefined });
  });

  it.each(['agent', 'administrator'] as const)("opens a colleague's conversation for them as an %s", async (role) => {
    const { id, fake, helpdesk } = await start({}, {}, { role });
    fake.change(id, { status: 'snoozed', assignee: COLLEAGUE });
    await helpdesk.handOver(id, undefined, patient());
    expect(fake.screen(id)).toMatchObject({ status: 'open', assignee: 'colleague' });
  });

  it.each([
    ['22', COLLEAGUE, 'colleague'],
    ['Returns', DESKHAND, undefined],
  ])('hands over to the team %s, which picks an assignee', async (team, teamPicks, assignee) => {
    const { id, fake, helpdesk } = await start({}, {}, { hasBot: true, teamPicks });
    expect(await helpdesk.handOver(id, team, patient())).toMatchObject({ outcome: 'done' });
    expect(fake.screen(id)).toMatchObject({ status: 'open', team: 'returns', assignee });
  });

  it('opens the conversation and keeps its team when the new one does not exist', async () => {
    const { id, fake, helpdesk } = await start({ team: 'front line' }, {}, { hasBot: true });
    expect(await helpdesk.handOver(id, '99', patient())).toMatchObject({ outcome: 'not_done', retry: false });
    expect(fake.screen(id)).toMatchObject({ status: 'open', team: 'front line', assignee: undefined });
  });
});

describe("Chatwoot's check", () => {
  const problemsWith = async (settings: object, state: Partial<FakeChatwoot> = {}) => {
    const { helpdesk } = await start({}, settings, { role: 'administrator', ...state });
    const checks = await helpdesk.check(patient());
    return checks.filter(({ status }) => status !== 'ok').map(({ status, finding }) => `${status}: ${finding}`);
  };

  it('finds what the settings name', async () => {
    const settings = { inboxes: ['website', 31], groups: [21], labels: ['VIP'], teams: { default: 'Returns' } };
    expect(await problemsWith(settings, { role: 'agent' })).toEqual([]);
  });

  it.each<[object, RegExp, Partial<FakeChatwoot>?]>([
    [{ token: BOT_TOKEN }, /^failure.*agent bot's/],
    [{ accountId: 4 }, /^failure.*not in account 4/],
    [{ inboxes: ['Website'] }, /^failure.*inbox "Website"/, { hiddenInboxes: [INBOXES.widget.id] }],
    [{ groups: ['sales'], teams: { default: 'sales' } }, /^failure.*team "sales"/],
    [{ teams: { complaint: 99 } }, /^failure.*team "99"/],
    [{ labels: ['robot'] }, /^failure.*label "robot"/],
    [{}, /^warning.*is an agent/, { role: 'agent' }],
    [{}, /^warning.*"Website" counts as verified/, { enforcesIdentity: false }],
  ])('reports on %j: %s', async (settings, finding, state) => {
    expect(await problemsWith(settings, state)).toEqual([expect.stringMatching(finding)]);
  });

  it('reports a wrong address, and an account whose API is off', async () => {
    const { fake, helpdesk, url, wire } = await start();
    const astray = await create(fake.settings(`${url}/app`)).check(patient());
    expect(astray).toMatchObject([{ status: 'failure', remedy: expect.stringContaining('url') }]);
    wire.on = (call, answer) => (call.url.pathname.includes('/accounts/') ? [403] : answer());
    expect(await helpdesk.check(patient())).toMatchObject([{ remedy: expect.stringContaining('plan') }]);
  });
});
