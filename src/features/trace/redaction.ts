import type { RunRow } from '../../graph/run-row.js';
import { recordedCall } from '../../harness/call-hooks.js';
import { Mask } from '../../harness/model/masking.js';
import { nameTerms } from '../../orders/requester.js';
import type { StoredEvent } from '../../platform/journal/journal.js';
import { mapStrings } from '../../platform/json.js';
import type { Ticket } from '../../tickets/ticket.js';

/** One of our own ids, whose digits would be taken for a phone number. */
const OWN_ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?:-\d{1,3})?$/;

/** Hides what is personal in a ticket's record. One value gets the same token throughout. */
export class Redaction {
  private readonly mask: Mask;

  constructor(ticket: Ticket | undefined, runs: readonly RunRow[], events: readonly StoredEvent[]) {
    const { requester, personal = [] } = ticket?.glance ?? {};
    // The ticket learns the shop's name and address for the customer only from a plan, which a run may never reach.
    const read = events.flatMap(({ name, payload }) =>
      name === 'tool.called' && payload ? personalIn(recordedCall(payload.body).result) : [],
    );
    const known = [requester?.name, requester?.email].flatMap((name) => nameTerms(name));
    this.mask = new Mask([
      ...new Set([...runs.flatMap(({ scope }) => scope.maskTerms), ...known, ...personal, ...read]),
    ]);
  }

  text(text: string): string {
    return OWN_ID.test(text) ? text : this.mask.hide(text);
  }

  value(value: unknown): unknown {
    return mapStrings(value, (text) => this.text(text));
  }
}

function personalIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) =>
    key === 'personal' && Array.isArray(part) ? part.map(String) : personalIn(part),
  );
}
