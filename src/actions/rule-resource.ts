import { z } from 'zod';

const PREFIX = 'rule:';
const parts = z.tuple([z.string(), z.string(), z.string()]);

interface RuleOnOrder {
  readonly orderId: string;
  readonly orderNumber: string;
  readonly rule: string;
}

/** A shop's own tool is given only its arguments. The ledger knows the order and the rule behind the call from this. */
export const ruleResource = ({ orderId, orderNumber, rule }: RuleOnOrder): string =>
  PREFIX + JSON.stringify([orderId, orderNumber, rule]);

/** How the resource of every rule on an order begins. */
export const rulesOn = (orderId: string): string => `${PREFIX}[${JSON.stringify(orderId)},`;

export function ruleIn(resource?: string | null): RuleOnOrder | undefined {
  if (!resource?.startsWith(PREFIX)) return undefined;
  const [orderId, orderNumber, rule] = parts.parse(JSON.parse(resource.slice(PREFIX.length)));
  return { orderId, orderNumber, rule };
}
