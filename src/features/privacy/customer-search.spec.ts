import { describe, expect, it } from 'vitest';
import type { Requester } from '../../connectors/helpdesks/helpdesk.js';
import { choose } from './customer-search.js';
import { identifiersOf, isSame } from './identifiers.js';

const [ana, bo, phone] = ['ana@example.com', 'bo@example.com', '+44 20 7946 0958'];

const chosen = (given: Partial<Requester>, tickets: Record<string, Partial<Requester>>) =>
  choose(
    identifiersOf(given),
    Object.entries(tickets).map(([ticketId, who]) => ({ ticketId, requester: { verified: true, ...who } })),
  );

it.each([
  [phone, '020 7946 0958', true],
  [phone, '0044 (0)20 7946-0958', true],
  [phone, '442079460958', true],
  ['+86 138 0013 8000', '１３８００１３８０００', true],
  ['+1 415 555 0123', '(415) 555-0123', true],
  [phone, '+31 20 7946 0958', false],
  [phone, '0121 946 0958', false],
  [phone, '7946 0958', false],
])('the phones %s and %s are the same: %s', (a, b, same) => {
  const [one, other] = [{ kind: 'phone', value: a } as const, { kind: 'phone', value: b } as const];
  expect([isSame(one, other), isSame(other, one)]).toEqual([same, same]);
});

describe("a customer's tickets", () => {
  it('include those of an identifier that verified messages pair with theirs alone', () => {
    const tickets = { both: { email: 'Ana@Example.com', phone }, call: { phone: '02079460958', verified: false } };
    const borrowed = { email: bo, phone, verified: false };
    expect(chosen({ email: ana }, { ...tickets, borrowed })).toMatchObject({
      ticketIds: ['both', 'call'],
      followed: [{ value: phone }],
    });
  });

  it.each([
    [
      'an unverified message names both',
      { email: ana },
      { own: { email: ana, phone, verified: false }, other: { phone } },
    ],
    ['a household shares the phone', { email: ana }, { own: { email: ana, phone }, other: { email: bo, phone } }],
    [
      'all guests have one id',
      { email: ana },
      { own: { email: ana, customerId: 'c-shared' }, other: { email: bo, customerId: 'c-shared' } },
    ],
  ])("leave out someone else's when %s", (_, given, tickets) => {
    expect(chosen(given, tickets)).toMatchObject({ ticketIds: ['own'], followed: [], notFollowed: [{ tickets: 1 }] });
  });

  it('do not spread from a shared phone to the addresses of those who share it', () => {
    const tickets = { one: { email: ana, phone }, two: { email: bo, phone }, three: { email: bo } };
    expect(chosen({ phone }, tickets)).toMatchObject({ ticketIds: ['one', 'two'], followed: [] });
  });

  it('are not guessed from a national number that two countries have', () => {
    const tickets = { one: { phone: '+49 30 12345678' }, two: { phone: '+44 30 12345678' } };
    expect(chosen({ phone: '030 12345678' }, tickets)).toMatchObject({
      message: expect.stringContaining('country code'),
    });
  });
});
