import { daysAgo, type OrderSketch } from '../src/demo/sample-shop.js';

export interface TicketKind {
  readonly name: string;
  /** How many of every 20 tickets. */
  readonly share: number;
  readonly text: (orderNumber: string) => string;
  readonly order?: Partial<OrderSketch>;
  /** What its reply must say, and the action that its review must hold, if any. */
  readonly says: RegExp;
  readonly action?: string;
  /** Whether the large model words its reply. */
  readonly needsWriter?: boolean;
  /** What an agent cannot answer without. Each takes the result of the one before. */
  readonly lookups: readonly ('find_orders' | 'get_shipments' | 'search_articles')[];
}

const tracking = {
  order: { status: 'shipped' },
  says: /Parcelway/,
  lookups: ['find_orders', 'get_shipments'],
} as const;

export const KINDS: readonly TicketKind[] = [
  {
    name: 'tracking',
    share: 5,
    text: (number) =>
      `Hello,\n\nWhere is my order ${number}? It is a present, and I have heard nothing yet.\n\nThanks,\nWren`,
    ...tracking,
  },
  { name: 'tracking, Chinese', share: 1, text: (number) => `你好，订单${number}到哪了？`, ...tracking },
  {
    name: 'tracking, vague',
    share: 2,
    text: (number) => `Hi, about the parcel for ${number}.`,
    ...tracking,
    // With no model to read it, the reply asks what is wanted.
    says: /Parcelway|What would you like/,
  },
  {
    name: 'late',
    share: 1,
    text: (number) => `Order ${number} still hasn't shipped. It's been over a week!`,
    order: { status: 'pending', placedAt: daysAgo(9) },
    says: /K-\d+/,
    action: 'expedite',
    lookups: ['find_orders'],
  },
  {
    name: 'damaged',
    share: 3,
    text: (number) => `Hi,\n\nThe teapot in order ${number} arrived cracked. Can I get a refund?\n\nRegards,\nWren`,
    says: /\$34\.20/,
    action: 'refund',
    lookups: ['find_orders'],
  },
  {
    name: 'return',
    share: 2,
    text: (number) => `I'd like to return the blanket from order ${number}. The colour is not for me.`,
    says: /blanket/,
    action: 'start_return',
    lookups: ['find_orders'],
  },
  {
    name: 'cancel',
    share: 2,
    text: (number) => `Please cancel order ${number}, I ordered it by mistake.`,
    order: { status: 'pending' },
    says: /\$128\.10/,
    action: 'cancel_order',
    lookups: ['find_orders'],
  },
  {
    name: 'question',
    share: 3,
    text: () => 'How long is the warranty on kettles?',
    says: /2 years/,
    needsWriter: true,
    lookups: ['search_articles'],
  },
  {
    name: 'complaint',
    share: 1,
    text: () => 'I want to complain. Your courier was rude to my neighbour.',
    says: /sorry/i,
    needsWriter: true,
    lookups: [],
  },
];

export const MIX = KINDS.flatMap((kind) => Array.from({ length: kind.share }, () => kind));

/** Goes through the whole mix in every 20 tickets, in strides that keep those of one kind apart. */
export const kindOf = (index: number): TicketKind => MIX[(index * 7) % MIX.length]!;
