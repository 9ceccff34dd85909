import { z } from 'zod';
import { nodeFailure } from '../../graph/node.js';
import type { Approval } from '../../harness/approvals/approval.js';
import type { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import { formatMoney } from '../../orders/money.js';
import { describeAction, orderAction } from '../../orders/order-action.js';
import type { StoredEvent } from '../../platform/journal/journal.js';
import { RULE_MATCHED, ruleMatch } from '../../workflow/resolve/policy/rule-match.js';
import { explainReadings, type Step } from './explain-reading.js';
import type { Explanation } from './explanation.js';
import type { Shown } from './redaction.js';

/** What is stored of one run. An erasure leaves it no steps. */
export interface StoredRun {
  readonly steps: readonly Step[];
  readonly events: readonly StoredEvent[];
  readonly reviews: readonly Pick<Approval, 'status' | 'decidedBy' | 'note'>[];
  readonly ledger: readonly LedgerEntry[];
}

// These ask for no more than is shown, so that they fit every stored format.
const storedFindings = z.array(
  z.object({
    rule: z.string(),
    statements: z.array(z.object({ text: z.string() })),
    action: orderAction.nullable().catch(null),
    asks: z.boolean(),
    handOff: z.object({ reason: z.string() }).nullable(),
  }),
);
const storedDraft = z.object({
  text: z.string(),
  by: z.enum(['model', 'template', 'person']),
  attempts: z.array(z.object({ candidate: z.string(), problems: z.array(z.string()) })),
  fallback: z.string().nullable().catch(null),
});
const storedVerdict = z.object({
  score: z.number(),
  findings: z.array(z.string()),
  judged: z.boolean(),
  misfit: z.string().optional(),
  readAgain: z.boolean().optional(),
});

export function explainRun({ steps, events, reviews, ledger }: StoredRun, shown: Shown): Explanation {
  const text = (value: string | null) => value && shown.text(value);
  return {
    readings: explainReadings(steps, events, shown),
    rules: explainRules(steps, events, shown),
    drafts: explainDrafts(steps, shown),
    decisions: reviews.map(({ status, decidedBy, note }) => ({ status, by: decidedBy, note: text(note) })),
    writes: ledger.map(({ tool, status, code, detail }) => ({
      tool,
      status,
      declined: code === 'declined',
      detail: text(detail),
    })),
    failures: steps
      .flatMap(({ patch }) => nodeFailure.safeParse(patch.failure).data ?? [])
      .map(({ code, message }) => ({ code, detail: shown.text(message) })),
  };
}

function explainRules(steps: readonly Step[], events: readonly StoredEvent[], shown: Shown): Explanation['rules'] {
  const matches = matchesThatCounted(events);
  const listed = (facts: Record<string, unknown>) =>
    Object.keys(facts)
      .toSorted()
      .map((name) => ({ name, value: shown.value(facts[name]) }));

  return steps.flatMap(({ node, patch }) =>
    Object.values(patch)
      .flatMap((field) => storedFindings.safeParse(field).data ?? [])
      .map(({ rule, statements, action, asks, handOff }) => {
        const at = matches.findIndex(({ data }) => data.node === node && data.rule === rule);
        const saw = at < 0 ? undefined : ruleMatch.safeParse(matches.splice(at, 1)[0]!.payload?.body).data;
        return {
          rule,
          saw: saw ? { when: saw.when ?? null, tested: listed(saw.tested), others: listed(saw.others) } : null,
          action: action && {
            type: action.type,
            amount: action.amount && action.currency ? formatMoney(action.amount, action.currency) : null,
            text: shown.text(describeAction(action)),
          },
          says: statements.map(({ text }) => shown.text(text)),
          asks,
          handOff: handOff?.reason ?? null,
        };
      }),
  );
}

/** Those of a try that was made again are left out. */
function matchesThatCounted(events: readonly StoredEvent[]): StoredEvent[] {
  return events.filter(({ name, data }, at) => {
    if (name !== RULE_MATCHED) return false;
    const end = events.slice(at).find((later) => later.layer === 'graph' && later.data.node === data.node);
    return end?.data.outcome === 'done';
  });
}

/** Each draft's step lists every attempt for its plan so far, and a verdict is on the draft before it. */
function explainDrafts(steps: readonly Step[], shown: Shown): Explanation['drafts'] {
  const drafts: Explanation['drafts'] = [];
  const texts = (values: readonly string[]) => values.map((value) => shown.text(value));
  let known = 0;
  for (const { patch } of steps) {
    const draft = storedDraft.safeParse(patch.draft).data;
    if (draft) {
      const vetoed = draft.attempts.slice(known, draft.by === 'model' ? -1 : undefined);
      for (const { candidate, problems } of vetoed)
        drafts.push({ by: 'model', text: shown.text(candidate), vetoes: texts(problems), judge: null, fallback: null });
      const fallback = draft.fallback && shown.text(draft.fallback);
      drafts.push({ by: draft.by, text: shown.text(draft.text), vetoes: [], judge: null, fallback });
      known = draft.attempts.length;
    }
    const [verdict, judged] = [storedVerdict.safeParse(patch.quality).data, drafts.at(-1)];
    if (!verdict || judged?.by !== 'model') continue;
    const findings = texts([...verdict.findings, ...(verdict.misfit ? [verdict.misfit] : [])]);
    judged.judge = { score: verdict.judged ? verdict.score : null, findings };
    if (verdict.readAgain) known = 0;
  }
  return drafts;
}
