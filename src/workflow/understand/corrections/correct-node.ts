import { z } from 'zod';
import type { Order } from '../../../connectors/shops/shop.js';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeKind } from '../../../graph/node.js';
import type { ToolReader } from '../../../harness/tools/tool-reader.js';
import { isSamePlace, personalIn } from '../../../orders/addresses.js';
import type { OrderTools } from '../../../orders/order-tools.js';
import { inEnglish } from '../../../sentences/sentences.js';
import { conversation } from '../../../tickets/conversation.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { hasCorrections } from '../../../tickets/corrections.js';
import type { Corrections } from '../../../tickets/corrections.js';
import { isForRefunds, requests } from '../../../tickets/request.js';
import type { Request } from '../../../tickets/request.js';
import type { Intent } from '../../../tickets/wishes.js';
import { callFailure, dataOf, firstError } from '../../call-failure.js';
import { messageForPrompt } from '../../prompt-text.js';
import { reading } from '../reading.js';
import type { Reading } from '../reading.js';
import { readConversation } from '../rules/read-conversation.js';
import { findOrdersNode } from '../verify/find-orders.js';
import { correctedRequests } from './corrected-requests.js';
import { withSettled } from './settled.js';
import { changesSince, splitAtCorrection, standing } from './standing.js';

const OVERTAKEN = inEnglish('correction_lapsed');

const sortedRequests = z.object({
  refundRequests: requests,
  logisticsRequests: requests,
  orderNumbers: z.array(z.string()),
});

/**
 * Lays a reviewer's corrections over the requests, whoever has read them. The conversation that it leaves has only
 * those that still hold.
 */
export function correctNode(reader: ToolReader, tools: OrderTools): NodeKind {
  const findOrders = findOrdersNode(reader, tools);
  return nodeKind({
    name: 'correct',
    reads: { conversation, reading },
    writes: { conversation, reading },
    retryable: true,
    async run(input, context) {
      const { now, before, since } = splitAtCorrection(input.conversation);
      const byRules = (part: Conversation) => ({ conversation: part, reading: readConversation(part) });
      const found = [];
      for (const read of [input, byRules(now), ...(before ? [byRules(before)] : [])]) {
        const outcome = await findOrders.run(read, context);
        if (outcome.kind !== 'done') return outcome;
        const { refundRequests, logisticsRequests, orderNumbers } = sortedRequests.parse(outcome.patch);
        found.push({ asked: [...refundRequests, ...logisticsRequests], orderNumbers });
      }
      const [{ asked }, rulesNow, rulesBefore = rulesNow] = found as [Found, Found, Found?];
      const changes = changesSince(input, { now: rulesNow.asked, before: rulesBefore.asked });
      const corrections = standing(input, changes);

      const numbers = [
        ...asked.flatMap(({ order }) => order?.number ?? []),
        ...rulesNow.orderNumbers,
        ...(corrections.orders ?? []).map(({ number }) => number),
        corrections.wantsOf ?? [],
      ].flat();
      const queries = [
        ...(input.conversation.requester.verified ? [{}] : []),
        ...[...new Set(numbers)].map((number) => ({ number })),
      ];
      const reads = await Promise.all(queries.map((query) => reader.read(tools.findOrders, query, context)));
      const error = firstError(reads);
      if (error) return callFailure(error);
      const orders = [...new Map(dataOf<Order>(reads).map((order) => [order.id, order])).values()];

      const corrected = correctedRequests(asked, corrections, { orders, quoted: rulesNow.orderNumbers });
      const later = since && readConversation(since);
      return done({
        conversation: conversationWith(input.conversation, corrections, corrected),
        reading: hasCorrections(corrections)
          ? readingWith(withSettled(input.reading, corrections, asked, later), corrections, corrected, later)
          : input.reading,
      });
    },
  });
}

interface Found {
  readonly asked: Request[];
  readonly orderNumbers: string[];
}

function conversationWith(read: Conversation, corrections: Corrections, corrected: readonly Request[]): Conversation {
  const count = ({ wants, orders = [], lines = [], addresses = [], dropped = [] }: Corrections) =>
    [wants ?? [], orders, lines, addresses, dropped].flat().length;
  // A one-time code proves the address that it was sent for, and not one that a reviewer has put in its place.
  const isStillAsked = ({ order, address }: Request) =>
    corrected.some(
      (request) =>
        request.order?.id === order?.id &&
        isSamePlace(request.address, address) &&
        request.address?.name === address?.name &&
        request.address?.region === address?.region,
    );
  const asked = read.earlier?.asked?.filter(
    ({ confirmed, request }) => confirmed === undefined || !hasCorrections(corrections) || isStillAsked(request),
  );
  return {
    ...read,
    corrections,
    earlier: read.earlier && { ...read.earlier, asked },
    notices: count(corrections) < count(read.corrections) ? [...read.notices, OVERTAKEN] : read.notices,
  };
}

/**
 * What a reviewer says that the customer wants takes the place of the main intent. A further question or complaint
 * stays, as does a question that came after the correction.
 */
function readingWith(read: Reading, corrections: Corrections, corrected: Request[], later?: Reading): Reading {
  const asksMore = later?.intents.includes('faq') === true;
  const { wants, addresses = [] } = corrections;
  const personal = addresses.flatMap(({ address }) => personalIn({ shippingAddress: address }));
  const laid = { ...read, requests: corrected, personal: [...(read.personal ?? []), ...personal] };
  if (!wants) return laid;

  const [main] = read.intents;
  const stays = (intent: Intent) =>
    (intent === 'faq' || intent === 'complaint') && (intent !== main || (intent === 'faq' && asksMore));
  const intents = new Set<Intent>([
    ...(wants === 'faq' || wants === 'complaint' ? [wants] : []),
    ...corrected.map((request) => (isForRefunds(request) ? 'refund' : 'logistics')),
    ...read.intents.filter(stays),
  ]);
  const questions = !intents.has('faq') ? [] : read.questions.length > 0 ? read.questions : [messageForPrompt(read)];
  return {
    ...laid,
    intents: [...intents],
    questions,
    answers: questions === read.questions ? read.answers : undefined,
    ...(main === 'other' && { passedOn: [] }),
    aside: null,
    sure: true,
  };
}
