import { Injectable } from '@nestjs/common';
import type { Approval } from '../harness/approvals/approval.js';
import type { Transaction } from '../platform/database/database.js';

/** What became of a pending review. `passed_over`: a person dealt with the ticket some other way. */
export interface Verdict {
  readonly outcome: 'unchanged' | 'edited' | 'redone' | 'rejected' | 'automatic' | 'passed_over';
  readonly by?: string;
}
type Listener = (tx: Transaction, review: Approval, verdict: Verdict) => Promise<void>;

/** Whether an approver is a named rule, and not a person or a token. */
export const isRule = (approver: string | null): boolean => approver?.startsWith('rule:') ?? false;

/** Lets a feature learn from reviews, in the transaction that ends them. */
@Injectable()
export class Verdicts {
  private readonly listeners: Listener[] = [];

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  async tell(tx: Transaction, review: Approval, verdict: Verdict): Promise<void> {
    for (const listener of this.listeners) await listener(tx, review, verdict);
  }
}
