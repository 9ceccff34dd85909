import { CallError } from '../../../harness/result.js';
import { failure, ok, warning, type Check } from '../../check.js';
import { bodyOf, type HttpAnswer } from '../../http.js';
import { passes } from '../api-helpdesk.js';
import { profileRecord, type ChatwootApi } from './chatwoot-api.js';
import { WIDGET, type Inbox, type Named } from './chatwoot-records.js';
import type { ChatwootSettings } from './chatwoot-settings.js';

const USER_TOKEN = "Set token to a user's access token, from Profile Settings in Chatwoot.";

export async function checkChatwoot(api: ChatwootApi, settings: ChatwootSettings, signal: AbortSignal) {
  const { accountId } = settings;
  const answer = await api.askProfile(signal);
  if (answer.status === 401) return [refusedToken(answer)];
  if (answer.status === 404) {
    return [failure("Chatwoot's API is not at url.", 'Set url to the address of Chatwoot, without /app or /api.')];
  }
  const role = bodyOf(answer, profileRecord).accounts.find(({ id }) => id === accountId)?.role;
  if (role === undefined) {
    const remedy = "Set accountId to the number after /app/accounts/ in Chatwoot's address, or invite the user.";
    return [failure(`The token's user is not in account ${accountId}.`, remedy)];
  }
  try {
    return await checkAccount(api, settings, role === 'administrator', signal);
  } catch (error) {
    if (!(error instanceof CallError) || error.code !== 'unauthorized') throw error;
    const remedy = 'See that the account is active and, on Chatwoot Cloud, that its plan includes the API.';
    return [failure(`The token is good, but not for account ${accountId}: ${error.message}.`, remedy)];
  }
}

function refusedToken({ body }: HttpAnswer): Check {
  if (body.includes('not authorized for bots')) {
    return failure("The token is an agent bot's, which cannot list messages.", USER_TOKEN);
  }
  const proxy = 'If nginx is in front of Chatwoot, it needs "underscores_in_headers on".';
  return failure('Chatwoot does not accept the token.', `${USER_TOKEN} ${proxy}`);
}

async function checkAccount(api: ChatwootApi, settings: ChatwootSettings, seesAll: boolean, signal: AbortSignal) {
  const [inboxes, teams, labels] = await Promise.all([
    api.inboxes(signal),
    api.teams(signal),
    settings.labels ? api.labels(signal) : [],
    api.conversations(1, signal),
  ]);
  const wantedTeams = [...(settings.groups ?? []), ...Object.values(settings.teams)];
  return [
    ok(`The token is a user's, and can read the conversations of account ${settings.accountId}.`),
    ...checkInboxes(settings, inboxes, seesAll),
    ...missing(wantedTeams, namesOf(teams)).map((team) =>
      failure(`There is no team "${team}".`, 'Correct it in groups or teams, or create it under Settings > Teams.'),
    ),
    ...missing(settings.labels, labels).map((label) =>
      failure(`There is no label "${label}".`, 'Correct it in labels, or create it under Settings > Labels.'),
    ),
  ];
}

function checkInboxes(settings: ChatwootSettings, visible: Inbox[], seesAll: boolean): Check[] {
  const join = "Add the token's user to the inbox's collaborators.";
  const checks = missing(settings.inboxes, namesOf(visible)).map((inbox) =>
    failure(`The user sees no inbox "${inbox}".`, `${join} Or correct it in inboxes.`),
  );
  if (visible.length === 0) return [...checks, failure('The user sees no inbox.', join)];
  if (!seesAll && !settings.inboxes) {
    const finding = 'The user is an agent, and cannot read a conversation in an inbox that it has not joined.';
    checks.push(warning(finding, 'List its inboxes in inboxes.'));
  }
  for (const { id, name, channel_type, hmac_mandatory } of visible) {
    if (channel_type !== WIDGET || hmac_mandatory || !passes(settings.inboxes, [id, name])) continue;
    const remedy = 'Sign visitors in with setUser, and turn on "Enforce User Identity Validation" for the inbox.';
    checks.push(warning(`No visitor in the inbox "${name}" counts as verified.`, remedy));
  }
  return checks;
}

const namesOf = (records: Named[]) => records.flatMap(({ id, name }) => [id, name]);

const missing = (wanted: readonly string[] | undefined, known: string[]) =>
  [...new Set(wanted)].filter((name) => !passes([name], known));
