import { Entity } from 'typeorm';
import type { Scope } from '../../platform/call-context.js';
import { Field, Key } from '../../platform/database/columns.js';
import type { ToolCall } from '../tools/tool.js';

export const APPROVAL_STATUSES = ['pending', 'approved', 'rejected', 'superseded'] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

@Entity('approvals')
export class Approval {
  @Key('uuid') readonly id!: string;
  @Field('bigint') readonly seq!: string;
  /** What it is about. A subject has one pending approval at a time. */
  @Field('text') readonly subject!: string;
  @Field('uuid | null') readonly runId!: string | null;
  @Field('jsonb') readonly scope!: Scope;
  /** The role that it takes to approve. */
  @Field('text') readonly role!: string;
  @Field('jsonb') readonly calls!: readonly ToolCall[];
  /** What the person needs to see. The harness does not look inside. */
  @Field('jsonb') readonly evidence!: unknown;
  @Field('text') readonly status!: ApprovalStatus;
  /** The calls as the person approved them, edits included. Only these can be entered in the ledger. */
  @Field('jsonb | null') readonly approvedCalls!: readonly ToolCall[] | null;
  @Field('text | null') readonly decidedBy!: string | null;
  @Field('timestamptz | null') readonly decidedAt!: Date | null;
  /** Why it was rejected or superseded. */
  @Field('text | null') readonly note!: string | null;
  @Field('timestamptz | null') readonly escalatedAt!: Date | null;
  @Field('timestamptz | null') readonly erasedAt!: Date | null;
  @Field('timestamptz') readonly createdAt!: Date;
}

export type ApprovalRequest = Pick<Approval, 'id' | 'subject' | 'runId' | 'scope' | 'role' | 'calls' | 'evidence'>;

export type Decision =
  | { readonly status: 'approved'; readonly calls: readonly ToolCall[] }
  | { readonly status: 'rejected' | 'superseded'; readonly note: string };

export type DecisionResult =
  | { readonly kind: 'decided'; readonly approval: Approval }
  | { readonly kind: 'not_pending'; readonly approval: Approval }
  | { readonly kind: 'needs_role'; readonly role: string };
