import type { Scope } from '../../platform/call-context.js';
import type { ToolCall } from '../tools/tool.js';

export const APPROVAL_STATUSES = ['pending', 'approved', 'rejected', 'superseded'] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

export interface ApprovalRequest {
  readonly id: string;
  /** What it is about. A subject has one pending approval at a time. */
  readonly subject: string;
  readonly runId: string | null;
  readonly scope: Scope;
  /** The role that it takes to approve. */
  readonly role: string;
  readonly calls: readonly ToolCall[];
  /** What the person needs to see. The harness does not look inside. */
  readonly evidence: unknown;
}

export interface Approval extends ApprovalRequest {
  readonly seq: string;
  readonly status: ApprovalStatus;
  /** The calls as the person approved them, edits included. Only these can be entered in the ledger. */
  readonly approvedCalls: readonly ToolCall[] | null;
  readonly decidedBy: string | null;
  readonly decidedAt: Date | null;
  /** Why it was rejected or superseded. */
  readonly note: string | null;
  readonly escalatedAt: Date | null;
  readonly createdAt: Date;
}

export type Decision =
  | { readonly status: 'approved'; readonly calls: readonly ToolCall[] }
  | { readonly status: 'rejected' | 'superseded'; readonly note: string };

export type DecisionResult =
  | { readonly kind: 'decided'; readonly approval: Approval }
  | { readonly kind: 'not_pending'; readonly approval: Approval }
  | { readonly kind: 'needs_role'; readonly role: string };
