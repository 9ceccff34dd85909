import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { SHOP, type Shop } from '../../connectors/shops/shop.js';
import { Rollout } from '../../graph/release/rollout.js';
import { data } from '../../harness/result.js';
import { ToolReader } from '../../harness/tools/tool-reader.js';
import { ToolRegistry } from '../../harness/tools/tool-registry.js';
import { readTool } from '../../harness/tools/tool.js';
import { identityOf } from '../../orders/identity.js';
import { sum } from '../../orders/money.js';
import { belongsTo } from '../../orders/ownership.js';
import { requesterOf, WORKFLOW_ROLE } from '../../orders/requester.js';
import type { CallContext } from '../../platform/call-context.js';
import { SLO_SETTINGS, type SloSettings } from '../../slo/slo-settings.js';
import { policyOf } from '../../workflow/resolve/policy/policy.js';

/** More than any spending comes to. */
const FIRST_TIER = 1e6;

/** How much a customer matters when not all can be served at once: their tier in the shop, then what they have spent. */
@Injectable()
export class CustomerWorth {
  /** One call, with no retry: the shop may be what is overloaded. Its own circuit keeps its haste from failing tickets. */
  private readonly tool = readTool({
    effect: 'read',
    service: "the shop's customer look-up",
    roles: [WORKFLOW_ROLE],
    name: 'get_spending',
    description: "The customer's tier, and what they have paid for each of their orders.",
    input: z.object({}),
    output: z.array(z.object({ tier: z.string().optional(), amount: z.number(), currency: z.string() })),
    timeout: 3000,
    retries: 0,
    cacheFor: 10 * 60_000,
    run: async (_, context) => {
      const requester = identityOf(requesterOf(context));
      const key = (['customerId', 'email', 'phone'] as const).find((field) => requester[field]);
      const orders = key ? await this.shop.findOrders(key, requester[key]!, context.signal) : [];
      const own = orders.filter((order) => belongsTo(order, requester));
      return data(
        own.map(({ customer, paid, refunded, currency }) => ({
          tier: customer.tier,
          amount: paid - refunded,
          currency,
        })),
      );
    },
  });

  constructor(
    @Inject(SHOP) private readonly shop: Shop,
    @Inject(SLO_SETTINGS) private readonly settings: SloSettings,
    private readonly reader: ToolReader,
    private readonly rollout: Rollout,
    registry: ToolRegistry,
  ) {
    registry.register(this.tool);
  }

  /** 0 for a stranger, or when the shop cannot say. The policy's `keepUpTo` makes currencies comparable. */
  async of(outer: CallContext): Promise<number> {
    const context: CallContext = {
      ...outer,
      record: (entry) => outer.record({ ...entry, data: { ...entry.data, byBreaker: true } }),
    };
    const found = requesterOf(context).verified ? await this.reader.read(this.tool, {}, context) : undefined;
    if (found?.kind !== 'data') return 0;
    const { keepUpTo } = policyOf(this.rollout.current).limits;
    const tiers = this.settings.throttle.firstTiers.map((tier) => tier.toLowerCase());
    const isFirst = found.data.some(({ tier = '' }) => tiers.includes(tier.toLowerCase()));
    const spent = sum(found.data.map(({ amount, currency }) => (keepUpTo[currency] ? amount / keepUpTo[currency] : 1)));
    return (isFirst ? FIRST_TIER : 0) + spent;
  }
}
