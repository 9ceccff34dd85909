import { expect, it } from 'vitest';
import { conversationOf } from '../../../../test/support/understanding.js';
import type { Request } from '../../../tickets/request.js';
import { withCodeAnswered } from '../reading.js';
import type { Reading } from '../reading.js';
import { readConversation } from '../rules/read-conversation.js';
import { withResumed } from './resumed.js';

const moving = (address: Request['address']): Request => ({
  order: { id: 'order-1', number: 'T-7001' },
  unknownNumber: null,
  wishes: ['address'],
  problem: 'none',
  items: 'whole_order',
  address,
});
const stored = moving({ line1: '12 Mill Wynd', city: 'Perth', postalCode: 'PH1 5EJ' });
const amended = moving({ ...stored.address, line2: 'Flat 6' });

it.each<[string, string, Request[], Reading['aside'], Request[]]>([
  ['resumes the stored request', 'Here it is.', [], 'thanks', [stored]],
  ['does so however the old words are read', 'Here it is.', [amended], null, [stored]],
  ['and where it repeats the address', '12 Mill Wynd is right.', [moving({ line1: '12 Mill Wynd' })], null, [stored]],
  ['may amend the address', 'Here it is. I forgot: it is flat 6.', [amended], null, [amended]],
  ['may take the request back', 'I got this code, but it was not me.', [], 'withdrawal', []],
])('an answer with a code %s', (_, text, read, aside, expected) => {
  const conversation = conversationOf(text, { asked: ['Send it to 12 Mill Wynd, Perth PH1 5EJ.'] });
  conversation.earlier!.asked = [{ question: 'confirm_address', request: stored, options: [], confirmed: true }];
  const reading = withCodeAnswered({ ...readConversation(conversation), aside }, conversation);
  expect(withResumed(read, { conversation, reading })).toEqual(expected);
});
