import { actionType } from '../../src/actions/kinds.js';
import type { Shop } from '../../src/connectors/shops/shop.js';
import { SampleShop } from '../../src/demo/sample-shop.js';
import type { OrderSketch, SampleOrder } from '../../src/demo/sample-shop.js';
import type { NodeContext, NodeKind, State } from '../../src/graph/node.js';
import { data } from '../../src/harness/result.js';
import type { ToolReader } from '../../src/harness/tools/tool-reader.js';
import type { LedgerAction, OrderRecord } from '../../src/orders/order-record.js';
import { oncePer } from '../../src/platform/once-per.js';
import { readDefaults } from '../../src/settings.js';
import type { Conversation } from '../../src/tickets/conversation.js';
import { isForRefunds } from '../../src/tickets/request.js';
import type { Request } from '../../src/tickets/request.js';
import { ticketSettings } from '../../src/tickets/ticket-settings.js';
import { builtInFiles } from '../../src/workflow/config-dir/release-files.js';
import { plan, planNode } from '../../src/workflow/resolve/plan.js';
import type { Plan } from '../../src/workflow/resolve/plan.js';
import { applyPolicyNode } from '../../src/workflow/resolve/policy/apply-policy.js';
import type { Reading } from '../../src/workflow/understand/reading.js';
import { requestsByRules } from '../../src/workflow/understand/rules/by-rules.js';
import { lookUp } from '../../src/workflow/understand/rules/lookups.js';
import { readConversation } from '../../src/workflow/understand/rules/read-conversation.js';
import { conversationOf } from './understanding.js';
import type { Said } from './understanding.js';

export const BUILT_IN = builtInFiles();
const SETTINGS = ticketSettings.parse((readDefaults() as { tickets: unknown }).tickets);

export interface Situation {
  /** By default a teapot at $32.00 and a saucer at $9.00, delivered two days ago. Its number is K-1001. */
  readonly order?: Partial<OrderSketch>;
  /** What the shop has on record for it. */
  readonly recorded?: readonly Parameters<SampleShop['record']>[1][];
  readonly ledger?: readonly Partial<LedgerAction>[];
  readonly writtenAt?: readonly string[];
  readonly shop?: Partial<Shop>;
  readonly files?: Readonly<Record<string, string>>;
  /** In the place of those that the rules read. */
  readonly wishes?: readonly string[];
  readonly tier?: string;
  readonly attachments?: number;
  readonly timeZone?: string;
  readonly now?: string;
  /** For requests that have been read already: what they were read from, and what else was read. */
  readonly conversation?: Conversation;
  readonly reading?: Partial<Reading>;
}

/** The built-in files, with `rule` before the policy's own, and a statement `voucher`. */
export const withRule = (rule: string) => ({
  'policy.yaml': BUILT_IN['policy.yaml']!.replace('\nrules:\n', `\nrules:${rule}\n`),
  ...Object.fromEntries(
    ['templates/en.yaml', 'templates/zh.yaml'].map((name) => [
      name,
      `${BUILT_IN[name]}  voucher: We've sent you a voucher for order {{ order }}.\n`,
    ]),
  ),
});

/** A release's policy and templates are compiled once. */
const releaseWith = oncePer((files: object) => ({ id: '', files: { ...BUILT_IN, ...files } }));

function orderIn({ order: sketch, recorded = [] }: Situation): SampleOrder {
  const shop = new SampleShop();
  const lines = [
    { name: 'Teapot', paid: 3200 },
    { name: 'Saucer', paid: 900 },
  ];
  const order = shop.add({ number: 'K-1001', customer: {}, lines, ...sketch });
  for (const action of recorded) shop.record(order, action);
  return order;
}

const byBranch = (all: readonly Request[]) => ({
  refund: all.filter(isForRefunds),
  logistics: all.filter((request) => !isForRefunds(request)),
});

/** The plan for a customer's words about one order, by the rules and the policy, with no database. */
export async function planFor(said: Said, situation: Situation = {}): Promise<Plan> {
  const order = orderIn(situation);
  const conversation = conversationOf(said, { attachments: situation.attachments });
  for (const [index, message] of conversation.messages.entries()) message.writtenAt = situation.writtenAt?.[index];
  const reading = readConversation(conversation);
  const lookups = await lookUp({ conversation, reading }, [order], () => Promise.resolve([]));
  const asked = byBranch(
    (await requestsByRules({ conversation, reading }, lookups, () => Promise.resolve([]))).requests,
  );
  if (situation.wishes) for (const request of asked.refund) Object.assign(request, { wishes: situation.wishes });
  const ledger = (situation.ledger ?? []).map((entry) => ({
    orderId: order.id,
    orderNumber: order.number,
    reference: 'earlier',
    status: 'succeeded',
    at: order.placedAt,
    ...entry,
  })) as LedgerAction[];
  const record = { order, shipments: order.shipments, ledger, tier: situation.tier, personal: [] };
  return planOf({ conversation, reading }, asked, record, situation);
}

/** The plan for requests that have been read already. */
export function planOfRequests(all: readonly Request[], record: OrderRecord, situation: Situation = {}): Promise<Plan> {
  const conversation = situation.conversation ?? conversationOf('');
  const reading = { ...readConversation(conversation), ...situation.reading };
  return planOf({ conversation, reading }, byBranch(all), record, situation);
}

async function planOf(
  { conversation, reading }: State,
  asked: Record<'refund' | 'logistics', unknown>,
  record: OrderRecord,
  situation: Situation,
): Promise<Plan> {
  const [records, { order }] = [[record], record];
  const release = releaseWith(situation.files ?? BUILT_IN);
  const now = () => new Date(situation.now ?? Date.now());
  const context = { release, now, record: (_entry) => {} } as NodeContext;
  const run = async (kind: NodeKind, input: State) => {
    const outcome = await kind.run({ conversation, reading, ...input }, context);
    if (outcome.kind !== 'done') throw new Error(`${kind.name} ended in a ${outcome.kind}`);
    return outcome.patch;
  };
  const anyArguments: Pick<ToolReader, 'checkWrite'> = { checkWrite: ({ args }) => Promise.resolve(data(args)) };
  const shop = { actions: actionType.options, ...situation.shop } as Shop;
  const policy = applyPolicyNode(anyArguments as ToolReader, shop, {
    ...SETTINGS,
    timeZone: situation.timeZone ?? 'UTC',
  });
  const customer = { recentOrders: [order.number], orderCount: 1, earlierClaims: 0 };
  const decide = async (requests: unknown) => (await run(policy, { customer, requests, records })).findings;
  const findings = {
    logisticsRequests: asked.logistics,
    refundFindings: await decide(asked.refund),
    logisticsFindings: await decide(asked.logistics),
  };
  return plan.parse((await run(planNode(), { ...findings, refundRecords: records })).plan);
}

/** A plan in one line, such as `refund 3200, start_return 900 | lead | exceeds_order`. */
export function outcomeOf({ actions, role, handOff }: Plan): string {
  const listed = actions.map(({ type, tool, amount }) => [tool ?? type, amount].filter(Boolean).join(' ')).join(', ');
  return [listed, role === 'lead' && role, handOff?.reason].filter(Boolean).join(' | ');
}

export const wordsOf = ({ statements }: Plan): string => statements.map(({ text }) => text).join(' ');
