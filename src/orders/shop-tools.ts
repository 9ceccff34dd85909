import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ACTION_TYPES, actionType, bookingOf, order, shipment, SHOP, shopAction } from '../connectors/shops/shop.js';
import type { ActionType, OrderKey, Shop } from '../connectors/shops/shop.js';
import { Approvals } from '../harness/approvals/approvals.js';
import { BY_HAND, cameToNothing, LEDGER_STATUSES } from '../harness/ledger/ledger-entry.js';
import type { LedgerEntry } from '../harness/ledger/ledger-entry.js';
import { Ledger } from '../harness/ledger/ledger.js';
import { data, empty } from '../harness/result.js';
import { ToolRegistry } from '../harness/tools/tool-registry.js';
import { readTool, writeTool } from '../harness/tools/tool.js';
import type { ToolCall } from '../harness/tools/tool.js';
import { action, actionArguments, CALL_TOOL, movesMoney, proposedAction } from '../tickets/action.js';
import type { Action } from '../tickets/action.js';
import { ACTIONS_CHANNEL } from '../tickets/channels.js';
import { requesterOf, WORKFLOW_ROLE } from '../tickets/conversation.js';
import { TICKET_SETTINGS } from '../tickets/ticket-settings.js';
import type { TicketSettings } from '../tickets/ticket-settings.js';
import { addressTerms, nameTerms } from '../workflow/prompt-text.js';
import { identityOf } from './identity.js';
import { belongsTo } from './ownership.js';
import { ruleIn, ruleResource, rulesOn } from './rule-resource.js';

export const ledgerAction = action.extend({
  reference: z.string(),
  status: z.enum(LEDGER_STATUSES),
  at: z.string(),
  byHand: z.boolean().optional(),
  pays: proposedAction.shape.pays,
  /** The shop's words, where it has declined to pay. */
  declined: z.string().optional(),
});
export type LedgerAction = z.output<typeof ledgerAction>;

export function callOf(each: Action): ToolCall {
  const { type, tool, arguments: args = {}, rule = '' } = each;
  return tool
    ? { tool, args, resource: ruleResource({ ...each, rule }) }
    : { tool: type, args: actionArguments.parse(each) };
}

/** The action that a call stands for, unless it is a write to the helpdesk. */
export function actionOf({ tool, args, resource }: ToolCall): Action | undefined {
  const proposed = ruleIn(resource);
  if (proposed) return { type: CALL_TOOL, tool, arguments: args, ...proposed };
  return actionType.safeParse(tool).success ? action.parse({ ...args, type: tool }) : undefined;
}

const isDeclinedPayment = ({ tool, status, code }: LedgerEntry) =>
  status === 'failed' && code === 'declined' && movesMoney({ type: tool });

const resourceOf = (orderId: string): string => `order:${orderId}`;
const reviewed = z.object({ actions: z.array(proposedAction) });
const reading = { effect: 'read', service: 'the shop', roles: [WORKFLOW_ROLE] } as const;

/**
 * The shop, as tools. Someone else's order is dropped here, before it can reach the journal, a run or a model, and so
 * is the customer's record on the requester's own, but for the words of it that must be masked.
 */
@Injectable()
export class ShopTools {
  readonly findOrders = readTool({
    ...reading,
    name: 'find_orders',
    description: "The customer's orders, newest first; or only the one with a given order number or tracking number.",
    input: z.object({ number: z.string().optional(), trackingNumber: z.string().optional() }),
    output: z.array(order),
    trim: (orders) =>
      orders.slice(0, 5).map(({ number, status, placedAt, lines, actions }) => ({
        number,
        status,
        placedOn: placedAt.slice(0, 10),
        items: lines.map(({ name }) => name),
        actions: actions.map(({ type }) => type),
      })),
    run: async ({ number, trackingNumber }, context) => {
      const requester = requesterOf(context);
      const keys: Partial<Record<OrderKey, string>> =
        number || trackingNumber ? { number, trackingNumber } : identityOf(requester);
      const found = await Promise.all(
        (['number', 'trackingNumber', 'customerId', 'email', 'phone'] as const).map(async (key) => {
          const value = keys[key]?.trim();
          return value ? this.shop.findOrders(key, value, context.signal) : [];
        }),
      );
      const own = found
        .flat()
        .filter((each) => belongsTo(each, requester) && (!number || each.number.toLowerCase() === number.toLowerCase()))
        .toSorted((a, b) => Date.parse(b.placedAt) - Date.parse(a.placedAt));
      const distinct = [...new Map(own.map((each) => [each.id, each])).values()];
      return distinct.length > 0 ? data(distinct) : empty('The customer has no such order.');
    },
  });

  readonly getOrder = readTool({
    ...reading,
    name: 'get_order',
    description: "One of the customer's orders as it stands at this moment.",
    input: z.object({ orderId: z.string() }),
    output: order.extend({ personal: z.array(z.string()) }),
    run: async ({ orderId }, context) => {
      const found = await this.shop.getOrder(orderId, context.signal);
      if (!found || !belongsTo(found, requesterOf(context))) return empty('The customer has no such order.');
      return data({ ...found, personal: [...nameTerms(found.customer.name), ...addressTerms(found.customer.address)] });
    },
  });

  /** It does not check whose order it is, so it is for code alone, with an id that the tools above have given. */
  readonly getShipments = readTool({
    ...reading,
    name: 'get_shipments',
    description: "An order's parcels and their tracking events.",
    input: z.object({ orderId: z.string() }),
    output: z.array(shipment),
    run: async ({ orderId }, { signal }) => data(await this.shop.getShipments(orderId, signal)),
  });

  readonly getLedgerActions = readTool({
    ...reading,
    service: 'the database',
    name: 'get_ledger_actions',
    description:
      'The approved actions on an order, with those that the shop may not show yet, and payments that it declined.',
    input: z.object({ orderId: z.string() }),
    output: z.array(ledgerAction),
    run: async ({ orderId }) => {
      const entries = await this.entriesOn(orderId);
      const standing = entries.filter((entry) => !cameToNothing(entry) || isDeclinedPayment(entry));
      return data(await Promise.all(standing.map((entry) => this.ledgerActionOf(entry))));
    },
  });

  constructor(
    @Inject(SHOP) private readonly shop: Shop,
    @Inject(TICKET_SETTINGS) private readonly settings: TicketSettings,
    private readonly ledger: Ledger,
    private readonly approvals: Approvals,
    registry: ToolRegistry,
  ) {
    registry.register(this.findOrders, this.getOrder, this.getShipments, this.getLedgerActions);
    registry.register(...ACTION_TYPES.map((type) => this.actionTool(type)));
  }

  /** All that was approved for an order, with the calls of the shop's own tools. */
  entriesOn(orderId: string): Promise<LedgerEntry[]> {
    return this.ledger.entriesOn(resourceOf(orderId), rulesOn(orderId));
  }

  private async ledgerActionOf(entry: LedgerEntry): Promise<LedgerAction> {
    const approved = actionOf(entry)!;
    // The ledger has only the arguments of a shop's own tool. What it pays is in its review.
    const review = approved.tool ? await this.approvals.find(entry.approvalId!) : undefined;
    const proposed = review && reviewed.parse(review.evidence).actions;
    return {
      ...approved,
      // They may be personal, and this reaches other tickets.
      arguments: undefined,
      pays: proposed?.find(({ orderId, rule }) => orderId === approved.orderId && rule === approved.rule)?.pays,
      reference: entry.id,
      status: entry.status,
      at: entry.createdAt.toISOString(),
      byHand: entry.status === 'delegated' || entry.code === BY_HAND,
      declined: isDeclinedPayment(entry) ? (entry.detail ?? '') : undefined,
    };
  }

  private actionTool(type: ActionType) {
    const offered = this.shop.actions.includes(type);
    return writeTool({
      effect: 'write',
      name: type,
      description: `Has the shop carry out ${type} on an order.`,
      input: actionArguments,
      output: shopAction,
      roles: [WORKFLOW_ROLE],
      channel: ACTIONS_CHANNEL,
      idempotencyWindow: offered ? this.shop.idempotencyWindow : Infinity,
      retryFor: this.settings.retryActionsFor,
      readBackFor: this.settings.retryActionsFor,
      resource: ({ orderId }) => resourceOf(orderId),
      readBack: async ({ orderId }, reference, { signal }) => {
        const found = await this.shop.getOrder(orderId, signal);
        const booked = found?.actions.filter((each) => each.reference === reference) ?? [];
        const telling = booked.find((each) => each.status !== 'failed') ?? booked[0];
        return telling ? data(bookingOf(telling)) : empty('The shop shows no such action.');
      },
      run: ({ orderId, lines, amount, currency }, reference, { signal }) => {
        const request = {
          reference,
          type,
          lines: lines?.map(({ id, quantity }) => ({ id, quantity })),
          amount,
          currency,
        };
        return offered ? this.shop.perform(orderId, request, signal) : Promise.resolve({ outcome: 'delegated' });
      },
    });
  }
}
