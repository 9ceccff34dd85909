import type { Outside, Thread } from '../support/outside.js';
import { broken, whereIs } from '../support/outside.js';

export interface Sent {
  readonly thread: Thread;
  readonly text: string;
  /** What a draft with all its facts holds. */
  readonly facts: readonly string[];
  /** The one action that the shop is to book for its order. */
  readonly action?: string;
  /** Deskhand's id, once the message is acknowledged. */
  id?: string;
}

/** A seeded stream of numbers in [0, 1): the Park–Miller generator. */
export function randomFrom(seed: number): () => number {
  let state = (seed % 2_147_483_646) + 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

export function trafficOf(outside: Outside, count: number, random: () => number): Sent[] {
  const refund = (tickets: number) => () => {
    const order = outside.order();
    const sent = { text: broken(order), facts: ['$32.00', order.number], action: `refund ${order.number} 3200` };
    return Array.from({ length: tickets }, () => ({ ...sent, thread: outside.thread(order) }));
  };
  const kinds: (() => Sent[])[] = [
    refund(1),
    refund(1),
    // Two tickets for the same item.
    refund(2),
    () => {
      const order = outside.order({ status: 'pending', currency: 'CNY' });
      const action = `cancel_order ${order.number} 4100`;
      return [
        {
          thread: outside.thread(order),
          text: `请帮我取消订单${order.number}`,
          facts: ['¥41.00', order.number],
          action,
        },
      ];
    },
    () => {
      const order = outside.order({ status: 'shipped' });
      return [{ thread: outside.thread(order), text: whereIs(order), facts: [order.shipments[0]!.trackingNumber] }];
    },
    () => [{ thread: outside.thread(), text: 'How long is the warranty on kettles?', facts: ['2 years'] }],
  ];
  const traffic: Sent[] = [];
  while (traffic.length < count) traffic.push(...kinds[Math.floor(random() * kinds.length)]!());
  return traffic.slice(0, count);
}
