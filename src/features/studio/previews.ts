import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import { digitsOf } from '../../connectors/shops/currency.js';
import type { Release } from '../../graph/node.js';
import { Rehearsals } from '../../graph/rehearsals.js';
import { Releases } from '../../graph/releases.js';
import { Database } from '../../platform/database/database.js';
import { BENEATH } from '../../platform/settings/overlay.js';
import { WORKFLOW } from '../../tickets/conversation.js';
import { isEditable } from '../../workflow/config-dir/release-files.js';
import { Trial } from '../../workflow/trial.js';
import { PolicyReplay } from '../../workflow/what-if/policy-replay.js';
import { POLICY } from './policy-form.js';
import type { Edited } from './studio.js';
import { effect, tried } from './views.js';

/** The replay is done within one request. `deskhand backtest --policy` has no such limit. */
const MOST_RUNS = 500;

/** What an edit would do, before it is published. Neither way stores or changes anything. */
@Injectable()
export class Previews {
  constructor(
    private readonly database: Database,
    private readonly releases: Releases,
    private readonly rehearsals: Rehearsals,
    private readonly trial: Trial,
  ) {}

  async tryMessage({ current, edited }: Edited, text: string, email?: string): Promise<z.output<typeof tried>> {
    // Tools are looked up by a release's id, and the edit has those of the release in force.
    const release = { ...edited, id: current.id };
    const { review, handOff, language } = await this.trial.run(
      { text, requester: { email, verified: true } },
      { release },
    );
    const { rules = [], actions = [], draft = null } = review ?? {};
    return tried.parse({ rules, actions, draft, language, handOff: handOff?.reason ?? null });
  }

  /** Set against the policy in force, so that an earlier change is not put down to this edit. */
  async effectOver({ current, edited }: Edited, days: number): Promise<z.output<typeof effect>> {
    const [start] = await this.database.query<{ since: Date }>(
      `select greatest(now() - make_interval(days => $2),
         (select created_at from runs where workflow = $1 order by created_at desc offset $3 limit 1)) as since`,
      [WORKFLOW, days, MOST_RUNS - 1],
    );
    const [asEdited, asInForce] = [this.withPolicyOf(edited), this.withPolicyOf(current)];
    const replay = new PolicyReplay(this.database, this.rehearsals, {
      insteadOf: asEdited,
      baselineFor: async (id) => {
        const { files } = await this.releases.get(id);
        return [POLICY, BENEATH + POLICY].every((name) => files[name] === current.files[name])
          ? undefined
          : asInForce(id);
      },
    });
    const { decisions, flips, money, leftOut } = await replay.since(start!.since);
    return effect.parse({
      since: start!.since.toISOString(),
      decisions,
      flips,
      leftOut: leftOut.erased + leftOut.unreplayable,
      money: Object.keys(money.difference).map((currency) => ({
        currency,
        minorDigits: digitsOf(currency),
        before: money.before[currency]?.total ?? 0,
        after: money.after[currency]?.total ?? 0,
      })),
    });
  }

  /** Makes of a stored release one with the policy of `source`, and with the templates and tools that this may name. */
  private withPolicyOf(source: Release): (id: string) => Promise<Release> {
    const isTaken = (name: string) => name.startsWith('tools/') || (isEditable(name) && !name.startsWith('prompts/'));
    const taken = Object.entries(source.files).filter(([name]) => isTaken(name));
    const made = new LRUCache<string, Release>({
      max: 20,
      fetchMethod: async (id) => {
        const kept = Object.entries((await this.releases.get(id)).files).filter(([name]) => !isTaken(name));
        return Object.assign(this.releases.checked(Object.fromEntries([...kept, ...taken])), { id });
      },
    });
    return (id) => made.forceFetch(id);
  }
}
