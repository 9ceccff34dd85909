import { actionType } from '../../actions/kinds.js';
import type { Approval } from '../../harness/approvals/approval.js';
import type { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import type { ToolCall } from '../../harness/tools/tool.js';
import { actionArguments } from '../../orders/order-action.js';
import { isRecord } from '../../platform/json.js';
import type { Action } from '../../tickets/action.js';
import { HELPDESK_WRITES } from '../../tickets/helpdesk-writes.js';
import { ERASED, type Ticket } from '../../tickets/ticket.js';
import { dossierOf, type Dossier } from '../../workflow/review/dossier.js';

// What is left of each document of an erased ticket. Each names what it keeps, so that a new field is erased unasked.

/** Insights tell an edited reply from an unchanged one by comparing the two texts. */
const ERASED_EDIT = '[erased, edited]';

const IDS_AND_CODES = ['helpdesk', 'ticketId', 'inReplyTo', 'approvedBy', 'ticketStatus', 'status', 'reason'];
const BOOKING = ['id', 'type', 'status', 'createdAt', 'reference', 'amount', 'currency'];

const only = (record: Readonly<Record<string, unknown>>, keys: readonly string[]) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => keys.includes(key)));

const isShopAction = (tool: string) => actionType.safeParse(tool).success;

/** A line's name and variant say what a person bought or had engraved. The guard against paying twice needs its id. */
function remainsOfMoney(action: Omit<Action, 'type'>) {
  const { orderId, orderNumber, lines, amount, currency, due, worth, fee, bonus } = action;
  const unnamed = lines?.map(({ id, quantity }) => ({ id, quantity, name: `#${id}` }));
  return { orderId, orderNumber, lines: unnamed, amount, currency, due, worth, fee, bonus };
}

/** Any argument of a shop's own tool may be text. Only what is plainly a sum of money stays. */
function remainsOfOwnArguments({ amount, currency }: ToolCall['args']): ToolCall['args'] {
  return {
    ...(typeof amount === 'number' && { amount }),
    ...(typeof currency === 'string' && /^[A-Z]{3}$/.test(currency) && { currency }),
  };
}

function remainsOfAction(action: Action): Action {
  const { type, tool, arguments: given } = action;
  return { ...remainsOfMoney(action), type, tool, arguments: given && remainsOfOwnArguments(given) };
}

export function remainsOfArguments({ tool, args }: ToolCall, text = ERASED): ToolCall['args'] {
  if (isShopAction(tool)) return remainsOfMoney(actionArguments.parse(args));
  if (!HELPDESK_WRITES.includes(tool)) return remainsOfOwnArguments(args);
  return { ...only(args, IDS_AND_CODES), ...('text' in args && { text }), ...('summary' in args && { summary: text }) };
}

/** The shop's own record of an action, less its instructions to the customer. */
export function remainsOfResult({ tool, result }: LedgerEntry): object | undefined {
  return isShopAction(tool) && isRecord(result) ? only(result, BOOKING) : undefined;
}

export function remainsOfApproval(approval: Approval): Pick<Approval, 'calls' | 'approvedCalls' | 'evidence'> {
  const { calls, approvedCalls } = approval;
  const remainsOfCall = (call: ToolCall, index: number): ToolCall => {
    const text = call.args.text === calls[index]?.args.text ? ERASED : ERASED_EDIT;
    return { tool: call.tool, resource: call.resource, args: remainsOfArguments(call, text) };
  };
  return {
    calls: calls.map(remainsOfCall),
    approvedCalls: approvedCalls?.map(remainsOfCall) ?? null,
    evidence: remainsOfDossier(dossierOf(approval)),
  };
}

function remainsOfDossier({ actions, handOff, asks, rules, draftedBy, quality, language }: Dossier): Dossier {
  return {
    actions: actions.map((action) => ({
      ...remainsOfAction(action),
      rule: action.rule,
      manual: action.manual,
      pays: action.pays,
    })),
    handOff: handOff && { reason: handOff.reason, summary: ERASED },
    asks,
    rules,
    language,
    draft: ERASED,
    draftedBy,
    quality: { score: quality.score, findings: [] },
    warnings: [],
    degraded: [],
    facts: [],
    orders: [],
    orderNumbers: [],
    countsOn: [],
    messageIds: [],
  };
}

/** `seen` stays so that the next read of the thread finds no change of hands, and `untold` so that staff still hear of it. */
export function remainsOfTicket({ summary, memory: { earlier, untold, seen } }: Ticket): Partial<Ticket> {
  return {
    subject: ERASED,
    sender: null,
    summary: summary && ERASED,
    orderNumbers: [],
    glance: { preview: ERASED },
    memory: {
      earlier: earlier && {
        language: earlier.language,
        orderNumbers: [],
        openMessages: [],
        timesAsked: 0,
        acted: false,
      },
      untold: untold?.map((action) => ({ ...remainsOfAction(action), entryId: action.entryId })),
      seen,
    },
  };
}
