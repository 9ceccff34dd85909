import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { cameToNothing } from '../../harness/ledger/ledger-entry.js';
import { Ledger } from '../../harness/ledger/ledger.js';
import { codedError, data, isTransient, type CodedError, type Data } from '../../harness/result.js';
import { ToolReader } from '../../harness/tools/tool-reader.js';
import { ToolRegistry } from '../../harness/tools/tool-registry.js';
import { readTool } from '../../harness/tools/tool.js';
import type { CallContext } from '../../platform/call-context.js';
import { CALL_TOOL, type Action } from '../action.js';
import { dataOf, firstError } from '../call-failure.js';
import { WORKFLOW_ROLE } from '../conversation.js';
import { plainFinding, type Finding } from '../finding.js';
import type { OrderRecord } from '../orders/order-record.js';
import { ruleResource } from '../orders/rule-resource.js';
import { isRuleDropped, type Corrections } from '../review/corrections.js';
import { valuesOf } from './case-values.js';
import { summarise } from './case-summary.js';
import type { Case } from './case.js';
import type { PolicyFacts } from './policy-facts.js';
import type { Policy, ToolRule } from './policy.js';

const ruleDone = z.object({ orderId: z.string(), rule: z.string(), inDoubt: z.boolean() });
export type RuleDone = z.output<typeof ruleDone>;

type Context = Omit<Parameters<typeof valuesOf>[2], 'rulesDone'> & {
  corrections: Corrections;
  rulesDone: readonly RuleDone[];
  untold: readonly Action[];
};

/** Makes the actions of rules that call a shop's own tool. */
@Injectable()
export class ToolActions {
  private readonly getLedgerRules = readTool({
    effect: 'read',
    name: 'get_ledger_rules',
    description: 'Those of some rules whose tool call on an order is in the ledger.',
    service: 'the database',
    roles: [WORKFLOW_ROLE],
    input: z.object({ orderId: z.string(), orderNumber: z.string(), rules: z.array(z.string()) }),
    output: z.array(ruleDone),
    run: async ({ orderId, orderNumber, rules }) => {
      const found: RuleDone[] = [];
      for (const rule of rules) {
        const entries = await this.ledger.entriesOn(ruleResource({ orderId, orderNumber, rule }));
        const entry = entries.find((each) => !cameToNothing(each));
        if (entry) found.push({ orderId, rule, inDoubt: entry.status === 'in_doubt' });
      }
      return data(found);
    },
  });

  constructor(
    private readonly ledger: Ledger,
    private readonly reader: ToolReader,
    registry: ToolRegistry,
  ) {
    registry.register(this.getLedgerRules);
  }

  /** A policy with no such rule reads nothing. */
  async rulesDone(
    { toolRules }: Policy,
    records: readonly OrderRecord[],
    context: CallContext,
  ): Promise<Data<RuleDone[]> | CodedError> {
    const rules = toolRules.map(({ id }) => id);
    const reads = await Promise.all(
      (rules.length > 0 ? records : []).map(({ order }) =>
        this.reader.read(this.getLedgerRules, { orderId: order.id, orderNumber: order.number, rules }, context),
      ),
    );
    return firstError(reads) ?? data(dataOf(reads));
  }

  /** These checks hold whatever the table says. An error is one that may pass. */
  async decide(
    rule: ToolRule,
    each: Case,
    facts: PolicyFacts,
    context: Context,
    call: CallContext,
  ): Promise<Data<Finding> | CodedError> {
    const { record } = each;
    const say = (name: string) =>
      record
        ? [context.wording.say(name, valuesOf(each, null, context), `the shop's order ${record.order.number}`)]
        : [];
    const finding = (parts: Partial<Finding>) =>
      data(plainFinding(rule.id, { orderId: record?.order.id ?? null, ...parts }));
    const handOff = (reason: string, why = '') => ({ reason, summary: `${summarise(each)} ${why}`.trim() });
    const blocked = (reason: string, why?: string) =>
      finding({ statements: say('order_status'), handOff: handOff(reason, why) });
    if (!context.requester.verified) return blocked('unverified');
    if (!record || each.request.items === 'unclear') return blocked('not_understood');

    const { id: orderId, number: orderNumber } = record.order;
    const thenHandOff = rule.handoff ? handOff(rule.handoff) : null;
    const isSame = (other: { orderId: string; rule?: string }) => other.orderId === orderId && other.rule === rule.id;
    // The plan tells the customer of that one.
    if (context.untold.some(isSame)) return finding({ handOff: thenHandOff });
    const earlier = context.rulesDone.find(isSame);
    if (earlier?.inDoubt) return blocked('action_in_doubt', `An earlier ${rule.tool} may or may not have happened.`);
    if (earlier) return blocked('already_done', `The rule ${rule.id} has already called ${rule.tool} for this order.`);
    if (isRuleDropped(context.corrections, rule.id, orderId)) {
      return finding({ statements: say('action_dropped'), handOff: thenHandOff });
    }

    const computed = rule.compute(facts);
    const checked =
      'problem' in computed
        ? codedError('invalid_arguments', computed.problem)
        : await this.reader.checkWrite({ tool: rule.tool, args: computed.args }, call);
    if (checked.kind === 'error') {
      return isTransient(checked)
        ? checked
        : blocked('tool_not_usable', `${rule.tool} cannot be called: ${checked.message}.`);
    }
    const pays = paidBy(rule, facts);
    if (pays === undefined) return blocked('tool_not_usable', `The pays of the rule ${rule.id} is no whole amount.`);
    const announcement = { ...say(rule.say)[0]!, verbatim: true };
    return finding({
      statements: [announcement],
      action: {
        type: CALL_TOOL,
        orderId,
        orderNumber,
        rule: rule.id,
        tool: rule.tool,
        arguments: checked.data,
        announcement,
        ...(pays > 0 && { pays: { amount: pays, currency: record.order.currency } }),
      },
      needsLead: rule.role === 'lead',
      handOff: thenHandOff,
    });
  }
}

function paidBy({ computePays }: ToolRule, facts: PolicyFacts): number | undefined {
  const computed = computePays(facts);
  return 'problem' in computed ? undefined : z.int().min(0).safeParse(computed.args.pays).data;
}
