import { z, ZodError } from 'zod';
import type { Release, State } from '../../graph/node.js';
import { RunErased, type Rehearsals } from '../../graph/rehearsals.js';
import type { Sql } from '../../platform/database/database.js';
import { digest } from '../../platform/json.js';
import { SetupError } from '../../platform/setup-error.js';
import { WORKFLOW } from '../../tickets/conversation.js';
import { decisionIn, differences, type Aspect, type Decision } from './decision.js';
import { addMoney, type MoneyTotals } from './money-totals.js';

const PAGE = 200;

export interface Flip {
  readonly ticketId: string;
  readonly externalId: string | null;
  readonly runId: string;
  readonly changed: readonly Aspect[];
  readonly before: Decision;
  readonly after: Decision;
}

export interface PolicyEffect {
  tickets: number;
  decisions: number;
  readonly flips: Flip[];
  readonly money: Record<'before' | 'after' | 'difference', MoneyTotals>;
  /** The runs that count as no decision. */
  readonly leftOut: Record<'superseded' | 'undecided' | 'erased' | 'unreplayable', number>;
}

export interface Alternatives {
  /** What to replay a run of that release on. Throws a `SetupError` if there is nothing that compiles. */
  insteadOf(id: string): Promise<Release>;
  /** What to set it against, where that is not what the run decided. */
  baselineFor?(id: string): Promise<Release | undefined>;
}

interface StoredTicket {
  readonly id: string;
  readonly externalId: string | null;
  /** Newest first. */
  readonly runs: readonly { id: string; release: string }[];
}

/** What a ticket's newer runs have dealt with. */
interface Covered {
  readonly messages: Set<string>;
  readonly actions: Set<string>;
  readonly flips: Set<string>;
}

const recorded = z.object({
  conversation: z.object({ messages: z.array(z.object({ id: z.string() })) }),
  decision: z.object({ status: z.string() }).optional(),
});

/** Replays stored runs on their recorded facts under another policy. It calls no shop and no model. */
export class PolicyReplay {
  private readonly found: PolicyEffect = {
    tickets: 0,
    decisions: 0,
    flips: [],
    money: { before: {}, after: {}, difference: {} },
    leftOut: { superseded: 0, undecided: 0, erased: 0, unreplayable: 0 },
  };

  constructor(
    private readonly sql: Sql,
    private readonly rehearsals: Rehearsals,
    private readonly releases: Alternatives,
  ) {}

  async since(start: Date, onProgress?: (tickets: number) => void): Promise<PolicyEffect> {
    for await (const ticket of this.tickets(start)) {
      const covered = { messages: new Set<string>(), actions: new Set<string>(), flips: new Set<string>() };
      for (const run of ticket.runs) {
        const reason = await this.weigh(ticket, run, covered).catch(reasonOf);
        if (reason) this.found.leftOut[reason]++;
      }
      this.found.tickets++;
      onProgress?.(this.found.tickets);
    }
    return this.found;
  }

  private async *tickets(start: Date): AsyncGenerator<StoredTicket> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const page: StoredTicket[] = await this.sql.query(
        `select subject as id, (select external_id from tickets t where t.id = runs.subject::uuid),
           jsonb_agg(jsonb_build_object('id', id, 'release', release_id) order by created_at desc) as runs
         from runs where workflow = $1 and created_at >= $2 and subject > $3 group by subject order by subject limit $4`,
        [WORKFLOW, start, after, PAGE],
      );
      yield* page;
      after = page.at(-1)?.id;
    }
  }

  /** Counts the run's decision, or says why it is left out. */
  private async weigh(ticket: StoredTicket, run: StoredTicket['runs'][number], covered: Covered) {
    const replayed = await this.rehearsals.compare(run.id, await this.releases.insteadOf(run.release));
    if (replayed.erased) return 'erased';
    const [decided, after] = [decisionIn(replayed.before.state), decisionIn(replayed.now.state)];
    if (!decided) return 'undecided';

    // A difference is the policy's doing only if the run's own policy still gives what was recorded.
    const own = after && differences(decided, after).length === 0 ? undefined : await this.rehearsals.compare(run.id);
    if (isSuperseded((own ?? replayed).before.state, decided, covered)) return 'superseded';
    const again = own ? decisionIn(own.now.state) : decided;
    if (!after || !again || differences(decided, again).length > 0) return 'unreplayable';

    const baseline = await this.releases.baselineFor?.(run.release);
    const before = baseline ? decisionIn((await this.rehearsals.compare(run.id, baseline)).now.state) : decided;
    if (!before) return 'unreplayable';
    const changed = differences(before, after);
    if (changed.length > 0) {
      // A customer who was refused and insists would have been paid only once.
      const key = digest([before, after]);
      if (covered.flips.has(key)) return 'superseded';
      covered.flips.add(key);
      this.found.flips.push({
        ticketId: ticket.id,
        externalId: ticket.externalId,
        runId: run.id,
        changed,
        before,
        after,
      });
    }
    const { money } = this.found;
    addMoney(money.before, before.actions);
    addMoney(money.after, after.actions);
    addMoney(money.difference, after.actions);
    addMoney(money.difference, before.actions, -1);
    this.found.decisions++;
    return undefined;
  }
}

/** A newer run on the same message takes a run's place, unless that run's actions were approved and not proposed again. */
function isSuperseded(state: State, { actions }: Decision, covered: Covered): boolean {
  const { conversation, decision } = recorded.parse(state);
  const keys = actions.map(({ type, tool, orderId }) => `${tool ?? type} ${orderId}`);
  const answeredAgain = conversation.messages.some(({ id }) => covered.messages.has(id));
  const stands = decision?.status === 'approved' && keys.some((key) => !covered.actions.has(key));
  for (const { id } of conversation.messages) covered.messages.add(id);
  if (answeredAgain && !stands) return true;
  for (const key of keys) covered.actions.add(key);
  return false;
}

function reasonOf(error: unknown): 'erased' | 'unreplayable' {
  if (error instanceof RunErased) return 'erased';
  if (error instanceof SetupError || error instanceof ZodError) return 'unreplayable';
  throw error;
}
