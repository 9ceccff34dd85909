import type { ToolCall } from '../harness/tools/tool.js';
import { actionArguments, orderAction } from '../orders/order-action.js';
import type { OrderAction } from '../orders/order-action.js';
import { oncePer } from '../platform/once-per.js';
import type { ActionKind } from './action-kind.js';
import { callTool } from './call-tool/call-tool.js';
import { ACTION_KINDS, kindOf } from './kinds.js';
import { ruleIn, ruleResource } from './rule-resource.js';

/** Exactly what the ledger keeps of an action of this kind. */
export const argumentsOf = oncePer(
  (kind: ActionKind) => actionArguments.extend(kind.arguments ?? {}) as typeof actionArguments,
);

export function callOf(action: OrderAction): ToolCall {
  const { type, tool, arguments: args = {}, rule = '' } = action;
  return tool
    ? { tool, args, resource: ruleResource({ ...action, rule }) }
    : { tool: type, args: argumentsOf(kindOf(type)!).parse(action) };
}

/** The action that a call stands for, unless it is a write to the helpdesk. */
export function actionOf({ tool, args, resource }: ToolCall): OrderAction | undefined {
  const proposed = ruleIn(resource);
  if (proposed) return { type: callTool.type, tool, arguments: args, ...proposed };
  return ACTION_KINDS.some(({ type }) => type === tool) ? orderAction.parse({ ...args, type: tool }) : undefined;
}
