import { z } from 'zod';
import type { State } from '../../graph/node.js';
import { digest } from '../../platform/json.js';
import { plan } from '../resolve/plan.js';

const planned = z.object({ plan: plan.pick({ rules: true, actions: true, handOff: true, role: true }) });
type Planned = z.output<typeof planned>['plan'];

/** What a policy settles of a run. It is fixed before any draft is worded. */
export interface Decision extends Omit<Planned, 'handOff'> {
  /** The reason. */
  readonly handOff: string | null;
}

export type Aspect = 'rule' | 'actions' | 'handOff' | 'role';

/** Nothing, for a run that did not come as far as its plan. */
export function decisionIn(state: State): Decision | undefined {
  if (state.plan === undefined) return undefined;
  const { handOff, ...rest } = planned.parse(state).plan;
  return { ...rest, handOff: handOff?.reason ?? null };
}

export function differences(before: Decision, after: Decision): Aspect[] {
  const views: Record<Aspect, (decision: Decision) => unknown> = {
    rule: ({ rules }) => rules,
    actions: ({ actions }) => actions.map(({ rule: _rule, announcement: _wording, ...action }) => action),
    handOff: ({ handOff }) => handOff,
    role: ({ role }) => role,
  };
  return (Object.keys(views) as Aspect[]).filter((key) => digest(views[key](before)) !== digest(views[key](after)));
}
