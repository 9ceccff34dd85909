// What `import … from 'deskhand'` gives. All else that a plug-in needs is handed to its set-up function.
import type { z } from 'zod';
import type { Order, Shipment } from './connectors/shops/shop.js';
import type { API_VERSION, Core } from './extensions/plugins/api.js';
import type { Customer } from './orders/customer.js';
import type { Conversation } from './tickets/conversation.js';
import type { Request } from './tickets/request.js';
import type { Finding } from './workflow/resolve/finding.js';
import type { Reading } from './workflow/understand/reading.js';

export type { Check } from './connectors/check.js';
export type {
  ApiHelpdesk,
  Changes,
  EventHelpdesk,
  HandOffNote,
  Helpdesk,
  MessageEvent,
  Reply,
  Requester,
  Thread,
  Webhook,
} from './connectors/helpdesks/helpdesk.js';
export type { Notifier, Post } from './connectors/notifiers/notifier.js';
export type { ActionRequest, CustomerOrder, OrderKey, Shop, ShopAction } from './connectors/shops/shop.js';
export type { Connector, Node, NodeContext, Outcome, ReadTool, WriteTool } from './extensions/plugins/api.js';
export type { Reading as ToolResult } from './harness/tools/degraded.js';
export type { Booking, WriteAnswer } from './harness/tools/tool.js';
export type { Conversation, Customer, Finding, Order, Reading, Request, Shipment };

type Field<T> = z.ZodType<T, T>;

/** The argument of a plug-in's set-up function. */
export interface Deskhand extends Core {
  /** The schemas of the workflow's main fields, for a node's `reads` and `writes`. */
  readonly fields: {
    readonly conversation: Field<Conversation>;
    readonly reading: Field<Reading>;
    readonly customer: Field<Customer>;
    readonly orderNumbers: Field<string[]>;
    readonly requests: Field<Request[]>;
    readonly records: Field<{ order: Order; shipments: Shipment[] }[]>;
    readonly findings: Field<Finding[]>;
  };
  /** The finding with nothing to say or do, but to give the ticket to a person. `summary` is for staff. */
  readonly handOff: (finding: Finding, reason: string, summary: string) => Finding;
  /** The finding with a warning for the reviewer. */
  readonly warn: (finding: Finding, warning: string) => Finding;
}

export interface Plugin {
  readonly apiVersion: typeof API_VERSION;
  /** Runs once at the start of each process, and of each command that reads a workflow. It should call nothing. */
  setUp(deskhand: Deskhand): void | Promise<void>;
}

/** Only gives a plug-in its types. A plain object of the same shape will do. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
