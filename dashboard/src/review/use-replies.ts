import { useState } from 'react';
import type { Context, Review } from '../api/client';
import { useCaller } from '../session/caller';
import { editOf, useEdits, type Edit } from './edits';

/** A text that stands beside the draft. With `approvedBy` or `leftBy` it is on the service's record. */
export interface Kept extends Edit {
  readonly approvedBy?: string;
  readonly leftBy?: string;
}

/** The texts of a ticket: the one that its review would send, and those that are only kept. */
export function useReplies(ticketId: string, review: Review | null, { lastReview: last, unsent, edit: left }: Context) {
  const { name } = useCaller();
  const edits = useEdits(ticketId, left);
  /** The draft that has the focus. It counts as an edit before the first letter, so that it cannot vanish under that. */
  const [entered, setEntered] = useState<Edit>();
  const isApprovedByMe = last?.id === entered?.id && last?.decidedBy === name && last.status === 'approved';
  const begun = entered && !isApprovedByMe && edits.all.every(({ id }) => id !== entered.id) ? [entered] : [];
  const own = [...begun, ...edits.all];
  const recorded = unsent
    .filter(({ text }) => own.every((edit) => edit.text !== text))
    .map(({ reviewId, ...rest }) => ({ id: `approved-${reviewId}`, ...rest }));
  const shown = [review && edits.textFor(review), ...[...own, ...recorded].map(({ text }) => text)];
  const isSpare = left && !shown.includes(left.text) && !(last?.id === left.reviewId && last.status === 'approved');
  const spare = isSpare ? [{ id: `left-${left.reviewId}`, text: left.text, leftBy: left.by }] : [];
  const kept: Kept[] = [...own.filter(({ id }) => id !== review?.id), ...recorded, ...spare];

  return {
    edits,
    own,
    kept,
    left,
    enter: (draft: Review) => setEntered(editOf(draft, edits.startOf(draft))),
    leave: () => setEntered(undefined),
    type: (draft: Review, text: string) =>
      text === edits.startOf(draft) ? edits.drop(draft.id) : edits.write(editOf(draft, text)),
  };
}
export type Replies = ReturnType<typeof useReplies>;
