import { failure, ok, warning, type Check } from '../../check.js';
import { unlessAbsent } from '../../http.js';
import { NO_POLLING, passes } from '../api-helpdesk.js';
import type { Group, ZammadApi } from './zammad-api.js';
import { changedTickets } from './zammad-changes.js';
import type { ZammadSettings } from './zammad-settings.js';
import { STATE_TYPES, stateFor, statesOf, type State } from './zammad-states.js';

export async function checkZammad(api: ZammadApi, settings: ZammadSettings, signal: AbortSignal): Promise<Check[]> {
  const isAgent = await api.isAgent(signal);
  if (isAgent === false) {
    const remedy = 'Turn on token access under System > API, give the user the Agent role, and the token ticket.agent.';
    return [failure('The token does not have the rights of an agent.', remedy)];
  }
  const [account, groups, states, changes] = await Promise.all([
    api.account(signal),
    api.groups(signal),
    api.states(signal),
    unlessAbsent(changedTickets(api, settings, { since: new Date(), cursor: undefined }, signal)),
  ]);
  if (!(isAgent || account || groups || states || changes))
    return [failure("Zammad's API is not at url.", 'Set url to the address of Zammad, without /api.')];
  const active = groups?.filter((group) => group.active);
  return [
    isAgent ? ok('The token has the rights of an agent.') : unchecked("The token's rights", 'ticket_recent'),
    ...(active ? checkGroups(settings, active, account?.group_ids ?? {}) : [UNLISTED_GROUPS]),
    ...(states ? checkStates(settings, statesOf(states, settings)) : [unchecked('The states', 'ticket_states')]),
    ...(changes ? [] : [NO_POLLING]),
  ];
}

const UNLISTED_GROUPS = warning(
  'The groups cannot be checked. Older versions of Zammad list them only to an admin.',
  "See that `groups` and `teams` spell them as Zammad does, and that Deskhand's user has full access to them.",
);

const unchecked = (what: string, path: string) =>
  warning(`${what} cannot be checked.`, `See that nothing in front of Zammad hides /api/v1/${path}.`);

function checkGroups(settings: ZammadSettings, groups: readonly Group[], rights: Record<string, string[]>): Check[] {
  const isAmong = (names: readonly string[] | undefined, { id, name }: Group) => passes(names, [id, name]);
  const mayChange = ({ id }: Group) => ['full', 'change'].some((right) => rights[id]?.includes(right));
  const named = [...new Set([...(settings.groups ?? []), ...Object.values(settings.teams)])];
  const unknown = named.filter((name) => !groups.some((group) => isAmong([name], group)));
  const barred = groups.filter((group) => isAmong(named, group) && !mayChange(group));
  const served = groups.filter((group) => (settings.groups ? isAmong(settings.groups, group) : mayChange(group)));
  const mute = served.filter((group) => !group.email_address_id);

  const grant = "Give Deskhand's user full access to it, unless one of its roles already does.";
  const mend = "Correct it in `groups` or `teams`, or give Deskhand's user access to the group.";
  const problems = [
    ...unknown.map((name) => failure(`Deskhand's user sees no active group "${name}".`, mend)),
    ...barred.map(({ name }) => warning(`Deskhand's user has no right of its own to change "${name}".`, grant)),
    ...mute.map(({ name }) => warning(`"${name}" cannot send mail.`, 'Set its sending address under Manage > Groups.')),
  ];
  if (!settings.groups && served.length === 0)
    problems.push(warning("Deskhand's user has no group of its own to work in.", `Choose a group. ${grant}`));
  return problems.length > 0 ? problems : [ok(`Works in ${served.map(({ name }) => name).join(', ')}.`)];
}

function checkStates(settings: ZammadSettings, states: readonly State[]): Check[] {
  return (['open', 'pending', 'solved'] as const).map((status) => {
    const state = stateFor(status, states, settings);
    const remedy = `Set \`states.${status}\` to an active state of the type ${STATE_TYPES[status].join(' or ')}.`;
    return state ? ok(`The state for ${status} is "${state.name}".`) : failure(`No state fits ${status}.`, remedy);
  });
}
