import { describe, expect, it } from 'vitest';
import { MOST_HISTORY } from '../../src/connectors/helpdesks/helpdesk.js';
import { ZendeskHelpdesk, zendeskSettings } from '../../src/connectors/helpdesks/zendesk/zendesk-helpdesk.js';
import { plainText } from '../../src/tickets/mail/mail-text.js';
import type { CommentSketch } from '../fakes/fake-zendesk-account.js';
import { FakeZendesk } from '../fakes/fake-zendesk.js';
import { apiHelpdeskContract, connectHelpdesk } from './helpdesk-contract.js';
import { patient } from './support.js';

const HOUR = 3_600_000;
const MIRA = 'mira@example.com';
const create = (settings: unknown) => new ZendeskHelpdesk(zendeskSettings.parse(settings));
const ago = (hours: number) => new Date(Date.now() - hours * HOUR);

apiHelpdeskContract('zendesk', () => new FakeZendesk(), create);

/** The ticket is an hour old, so that any change gives it another `updated_at`. */
async function start(settings: object = {}) {
  const connected = await connectHelpdesk(new FakeZendesk(), create, settings);
  const { fake, helpdesk } = connected;
  const id = fake.open({ email: MIRA, text: 'Where is my order?', at: ago(1) });
  const read = async (ticketId = id) => (await helpdesk.readThread(ticketId, patient()))!;
  const written = async (sketch: CommentSketch) => {
    fake.comment(id, { text: 'Hello', ...sketch });
    return (await read()).messages.at(-1)!;
  };
  const reply = (text: string, version?: string) =>
    helpdesk.reply({ ticketId: id, text, key: 'k', version }, patient());
  return { ...connected, account: fake.account, id, ticket: fake.account.ticket(id), read, written, reply };
}

describe("Zendesk's webhooks", () => {
  it('refuses the public test secret in the settings', () => {
    const secret = btoa('this_secret_is_for_testing_only');
    const settings = { ...new FakeZendesk().settings('https://shop.example'), secret };
    expect(() => create(settings)).toThrow(/public test secret/);
  });

  it('takes a retry that kept its first time, but not one from days ago', async () => {
    const { fake, receive } = await start();
    const kinds = [2, 25, -25].map((hours) => receive(fake.sign(fake.outbox[0]!.body, { at: ago(hours) })).kind);
    expect(kinds).toEqual(['changed', 'unauthentic', 'unauthentic']);
  });

  it.each([
    [{ ticket_id: '4001' }, { kind: 'changed', ticketId: '4001' }],
    [
      { ticket_id: 4001, type: 'Question' },
      { kind: 'changed', ticketId: '4001' },
    ],
    [{ ticket_id: '{{ticket.id}}' }, { kind: 'unreadable' }],
    [{ id: 4001 }, { kind: 'unreadable', problem: 'ticket_id: is required' }],
    [{ type: 'zen:event-type:user.created', detail: { id: '4001' } }, { kind: 'of_no_interest' }],
    [
      { type: 'zen:event-type:ticket.soft_deleted', detail: { id: 4001 } },
      { kind: 'changed', ticketId: '4001' },
    ],
    [{ type: 'zen:event-type:ticket.created', detail: {} }, { kind: 'unreadable' }],
  ])('reads %j', async (body, expected) => {
    const { fake, receive } = await start();
    expect(receive(fake.sign(JSON.stringify(body)))).toMatchObject(expected);
  });

  it("tells a customer's public comment from the rest, and gives no message", async () => {
    const { account, fake, id, receive } = await start();
    fake.colleagueReplies(id, 'Soon');
    fake.colleagueNotes(id, 'Late again');
    fake.comment(id, { text: 'Aside', public: false });
    fake.open({ email: MIRA, text: 'As we said on the phone' }, { author: account.colleague.id, channel: 'web' });
    const nudge = (fromCustomer: boolean) => ({
      kind: 'changed',
      ticketId: expect.any(String),
      wanted: true,
      fromCustomer,
    });
    expect(fake.outbox.map(receive)).toEqual([true, true, false, false, false, false, false].map(nudge));
  });

  it.each([
    ['support', undefined],
    [7_100_000_000_001, true],
  ])('filters by the group %s, of which an event has only the id', async (group, wanted) => {
    const { fake, read, receive } = await start({ groups: [group] });
    expect(receive(fake.outbox[0]!)).toMatchObject({ wanted });
    expect((await read()).wanted).toBe(true);
  });
});

describe('who wrote a Zendesk comment', () => {
  it.each<[string, CommentSketch, boolean]>([
    ['mail with too big an attachment', { flags: [5] }, true],
    ['mail from the address in capitals', { from: MIRA.toUpperCase() }, true],
    ['mail from a second address', { from: 'other@example.com' }, false],
    ...[0, 2, 11, 14, 20, 21, 22, 99].map((flag): [string, CommentSketch, boolean] => [
      `flag ${flag}`,
      { flags: [flag] },
      false,
    ]),
    ['the form, signed in', { channel: 'web' }, true],
    ['the form, not signed in', { channel: 'web', flags: [3] }, false],
    ['the widget', { channel: 'web', rel: 'web_widget' }, false],
    ['the API', { channel: 'api' }, false],
    ['a chat', { channel: 'chat' }, false],
  ])('judges %s', async (_, sketch, verified) => {
    const { account, written } = await start();
    Object.assign(account.user(MIRA), { verified: true, phone: '+15550100', external_id: 'c-9' });
    expect((await written(sketch)).requester).toEqual({ email: MIRA, name: 'mira', verified });
  });

  it('does not vouch for the form when the user has never confirmed an address', async () => {
    const { written } = await start();
    expect((await written({ channel: 'web' })).requester.verified).toBe(false);
  });

  it.each(['email_cc_ids', 'collaborator_ids'] as const)('does not vouch when %s has an outsider', async (list) => {
    const { account, ticket, written } = await start();
    ticket[list].push(account.colleague.id, ticket.requester_id);
    expect((await written({})).requester.verified).toBe(true);
    ticket[list].push(account.user('friend@example.com').id);
    expect((await written({})).requester.verified).toBe(false);
  });

  it.each([
    ['keeps them apart', false, 'requested', 1, true],
    ['shares its tickets', true, 'requested', 1, false],
    ['has a member who may see its tickets', false, 'organization', 1, false],
    ['has such a member on a later page', false, 'organization', 150, false],
    ['has too many members to read', false, 'requested', 500, false],
  ])('judges a ticket whose organization %s', async (_name, shared, restriction, others, verified) => {
    const { account, ticket, written } = await start();
    const { id } = Object.assign(account.organization, { shared_tickets: shared });
    ticket.organization_id = id;
    Object.assign(account.user(MIRA), { organization_id: id, ticket_restriction: 'organization' });
    const members = Array.from({ length: others }, (_, n) => account.user(`member-${n}@example.com`));
    for (const member of members) Object.assign(member, { organization_id: id, ticket_restriction: 'requested' });
    members.at(-1)!.ticket_restriction = restriction;
    expect((await written({})).requester.verified).toBe(verified);
  });

  it.each([/organizations\/\d+$/, /organizations\/\d+\/users$/])('does not vouch when %s is refused', async (path) => {
    const { account, ticket, wire, written } = await start();
    ticket.organization_id = account.organization.id;
    wire.on = (call, answer) => (path.test(call.url.pathname) ? [403] : answer());
    expect((await written({})).requester.verified).toBe(false);
  });

  it.each(['web', 'email'])(
    "does not vouch for what an agent has entered by %s in the customer's name",
    async (channel) => {
      const { account, fake, read } = await start();
      account.user(MIRA).verified = true;
      const id = fake.open({ email: MIRA, text: 'Wants a refund' }, { channel });
      account.ticket(id).submitter_id = account.colleague.id;
      fake.customerWrites(id, 'Yes, please');
      expect((await read(id)).messages.map(({ requester }) => requester.verified)).toEqual([false, true]);
    },
  );

  it("does not let another end user speak under the requester's address", async () => {
    const { account, written } = await start();
    const { id: author, email } = account.user('friend@example.com');
    expect(await written({ author })).toMatchObject({
      requester: { email, verified: false },
      message: { author: 'customer' },
    });
    expect((await written({ author, public: false, flags: [17] })).message.private).toBe(true);
  });

  it('takes staff who mail the support address for the customer, but not their answers', async () => {
    const { account, fake, helpdesk, read } = await start();
    const ticketId = fake.open({ email: account.deskhand.email, text: 'Trying it out' });
    await helpdesk.reply({ ticketId, text: 'It works', key: 'k' }, patient());
    fake.colleagueReplies(ticketId, 'So it does', { asDeskhand: true });
    expect((await read(ticketId)).messages.map(({ message }) => message.author)).toEqual([
      'customer',
      'agent',
      'agent',
    ]);
  });

  it("knows Zendesk's own comments, a rule's, and the notice of a merge", async () => {
    const { account, written } = await start();
    const author = account.colleague.id;
    for (const sketch of [{ author: -1 }, { author, channel: 'rule' }, { author, channel: 'web', rel: 'merge' }])
      expect((await written(sketch)).message.author).toBe('system');
  });
});

describe('reading from Zendesk', () => {
  it('reads a thread in two requests, and fetches no attachment', async () => {
    const { read, wire, written } = await start();
    await read();
    wire.calls.length = 0;
    const url = 'https://files.invalid/mug.jpg';
    const { message } = await written({ attachments: [{ file_name: 'mug.jpg', content_url: url }] });
    expect(message.attachments).toEqual([{ name: 'mug.jpg', url }]);
    expect(wire.calls).toHaveLength(2);
  });

  it('looks up the authors when the side-loaded users are of no use', async () => {
    const { fake, id, read, wire } = await start();
    fake.colleagueReplies(id, 'Soon');
    wire.on = (call, answer) => {
      const given = answer();
      if (given === 'drop' || !call.url.pathname.endsWith('/comments')) return given;
      return [200, { ...(given[1] as object), users: ['deleted@example.com'] }];
    };
    expect((await read()).messages.map(({ message }) => message.author)).toEqual(['customer', 'agent']);
  });

  it('needs no side-loads, no lookup of many users, and no more of a user than the role and address', async () => {
    const { account, fake, id, helpdesk, read, wire } = await start({ groups: ['Support'] });
    fake.comment(id, { text: 'Any news?', channel: 'web' });
    fake.colleagueReplies(id, 'Soon');
    wire.on = (call, answer) => {
      const user = account.users.find((each) => call.url.pathname.endsWith(`/users/${each.id}`));
      if (user) return [200, { user: { ...user, verified: undefined } }];
      const given = answer();
      if (call.url.pathname.endsWith('/show_many')) return [404];
      if (given === 'drop' || !call.url.pathname.includes('/tickets')) return given;
      return [200, { ...(given[1] as object), users: undefined, groups: undefined }];
    };
    const asked = { message: { author: 'customer' }, requester: { email: MIRA, verified: true } };
    expect(await read()).toMatchObject({ wanted: true, messages: [asked, asked, { message: { author: 'agent' } }] });
    expect((await helpdesk.changedSince(ago(2), undefined, patient())).tickets).toMatchObject([{ wanted: true }]);
  });

  it('tells a ticket that is hidden from its user from a token without rights', async () => {
    const { read, wire } = await start();
    await read();
    wire.on = (call, answer) => (call.url.pathname.includes('/tickets/') ? [403] : answer());
    expect(await read()).toMatchObject({ hidden: true, wanted: false });
    wire.on = () => [403];
    await expect(read()).rejects.toMatchObject({ code: 'unauthorized' });
  });

  it('keeps the newest comments of a very long thread', async () => {
    const { fake, id, read } = await start();
    const texts = Array.from({ length: MOST_HISTORY + 50 }, (_, n) => `Message ${n}`);
    for (const text of texts) fake.customerWrites(id, text);
    expect((await read()).messages.map(({ message }) => plainText(message))).toEqual(texts.slice(50));
  });

  it('polls in one request however many tickets are older, and counts the second of the start', async () => {
    const { fake, helpdesk, id, ticket } = await start({ groups: ['Support'] });
    for (let n = 0; n < 150; n++) fake.open({ email: MIRA, text: 'Old', at: ago(48) });
    const changedAt = new Date(ticket.updated_at);
    const changes = await helpdesk.changedSince(new Date(changedAt.getTime() + 400), undefined, patient());
    expect(changes).toEqual({ tickets: [{ ticketId: id, changedAt, wanted: true }] });
  });

  it('asks for a new token when the old one has ended', async () => {
    const { fake, id, read, reply } = await start();
    await read();
    fake.api.tokens.clear();
    expect(await reply('Hello')).toMatchObject({ outcome: 'done' });
    expect([fake.api.issued.length, fake.screen(id).replies]).toEqual([2, ['Hello']]);
  });

  it("stops when the minute's allowance is used up", async () => {
    const { read, reply, wire } = await start();
    await read();
    wire.on = (_, answer) => (answer(), [200, {}, { 'ratelimit-remaining': '0', 'ratelimit-reset': '40' }]);
    expect(await reply('Hello')).toMatchObject({ outcome: 'done' });
    await expect(read()).rejects.toMatchObject({ code: 'throttled' });
  });
});

describe('writing to Zendesk', () => {
  it('does not reply to a ticket that has changed since it was read', async () => {
    const { fake, id, read, reply } = await start();
    const { version } = await read();
    fake.customerWrites(id, 'Never mind');
    expect(await reply('Stale', version)).toMatchObject({ outcome: 'not_done', retry: true });
    expect(await reply('Fresh', (await read()).version)).toMatchObject({ outcome: 'done' });
    expect(fake.screen(id).replies).toEqual(['Fresh']);
  });

  it('replies in public on a ticket that began with a note, and keeps indents', async () => {
    const { fake, id, reply, ticket } = await start();
    ticket.comments[0]!.public = false;
    await reply('Items:\r\n  mug');
    expect(fake.screen(id).replies).toEqual(['Items:\n\u00a0\u00a0mug']);
  });

  it.each(['杯', '&'])('refuses a text of %s that Zendesk would cut', async (character) => {
    const { fake, id, reply } = await start();
    expect(await reply(character.repeat(22_000))).toMatchObject({ outcome: 'not_done', retry: false });
    expect(fake.screen(id).replies).toEqual([]);
  });

  it('does not count a reply that was kept private as sent', async () => {
    const { account, reply } = await start();
    account.deskhand.role_type = 1;
    expect(await reply('Hello')).toMatchObject({ outcome: 'not_done', retry: false });
  });

  it('gives up on a closed ticket, which needs no solving', async () => {
    const { helpdesk, id, read, reply, ticket } = await start();
    ticket.status = 'closed';
    expect((await read()).closed).toBe(true);
    for (const answer of [await reply('Hello'), await helpdesk.handOver(id, undefined, patient())])
      expect(answer).toMatchObject({ outcome: 'not_done', retry: false });
    expect(await helpdesk.setStatus(id, 'solved', patient())).toMatchObject({ outcome: 'done' });
  });

  it('says why a ticket with an empty required field is not solved', async () => {
    const { account, helpdesk, id } = await start();
    account.fields.push({ title: 'Cause', active: true, required: true, removable: true });
    const message = expect.stringContaining('required field');
    expect(await helpdesk.setStatus(id, 'solved', patient())).toEqual({ outcome: 'not_done', retry: false, message });
  });

  it('does not take a ticket from a colleague who claims it as it is being solved', async () => {
    const { fake, helpdesk, id, wire } = await start();
    wire.on = (call, answer) => (call.method === 'PUT' && fake.colleagueTakes(id), answer());
    expect(await helpdesk.setStatus(id, 'solved', patient())).toMatchObject({ outcome: 'not_done', retry: true });
    expect(await helpdesk.setStatus(id, 'solved', patient())).toMatchObject({ outcome: 'done' });
    expect(fake.screen(id)).toMatchObject({ status: 'solved', assignee: 'colleague' });
  });

  it('knows that nothing was written when the read before it fails', async () => {
    const { helpdesk, id, wire } = await start();
    wire.on = (call, answer) => (call.method === 'GET' ? [500] : answer());
    for (const answer of [
      await helpdesk.setStatus(id, 'solved', patient()),
      await helpdesk.handOver(id, 'Support', patient()),
    ])
      expect(answer).toMatchObject({ outcome: 'not_done', retry: true });
  });

  it.each([true, false])('hands over to a group by its id, where groups are listed: %s', async (listed) => {
    const { account, fake, helpdesk, id, wire } = await start();
    wire.on = (call, answer) => (listed || !call.url.pathname.endsWith('/groups') ? answer() : [404]);
    await helpdesk.handOver(id, `${account.groups[1]!.id}`, patient());
    expect(fake.screen(id).team).toBe(fake.teams[1]);
  });

  it('reports a group that does not exist, and still puts the ticket before staff', async () => {
    const { fake, helpdesk, id } = await start();
    await helpdesk.setStatus(id, 'solved', patient());
    expect(await helpdesk.handOver(id, 'Legal', patient())).toMatchObject({ outcome: 'not_done', retry: false });
    expect(fake.screen(id)).toEqual({ status: 'open', team: 'Support', replies: [], notes: [] });
  });
});

describe("Zendesk's check", () => {
  it('names groups that do not exist, narrow access, and fields that block solving', async () => {
    const { account, helpdesk } = await start({ groups: ['support', 'Sales'], teams: { default: 'Legal' } });
    account.deskhand.ticket_restriction = 'groups';
    account.fields.push({ title: 'Cause', active: true, required: true, removable: true });
    const problems = (await helpdesk.check(patient())).filter(({ status }) => status !== 'ok');
    expect(problems.map(({ status, finding }) => [status, finding])).toEqual([
      ['warning', expect.stringContaining('only some tickets')],
      ['failure', 'There is no group "Sales"'],
      ['failure', 'There is no group "Legal"'],
      ['warning', expect.stringMatching(/: Cause$/)],
    ]);
  });

  it.each([{ role: 'end-user' }, { role: 'agent', role_type: 1 }])('fails for the user %j', async (user) => {
    const { account, helpdesk } = await start();
    Object.assign(account.deskhand, user);
    expect(await helpdesk.check(patient())).toMatchObject([
      { status: 'failure', finding: expect.stringContaining('cannot reply') },
    ]);
  });
});
