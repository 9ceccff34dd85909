import type { Answer, Call } from '../../src/demo/json-server.js';
import { BOT_TOKEN, USER_TOKEN, type ChatwootAccount } from './fake-chatwoot-account.js';
import {
  ACCOUNT,
  apiConversation,
  apiMessage,
  BOT,
  COLLEAGUE,
  DESKHAND,
  INBOXES,
  lastActivity,
  TEAMS,
  type Conversation,
} from './fake-chatwoot-records.js';
import { stored } from './fake-chatwoot-text.js';

const NOT_FOUND: Answer = [404, { error: 'Resource could not be found' }];
const NO_RIGHT: Answer = [401, { error: 'You are not authorized to do this action' }];

export interface Posted {
  content?: string;
  private?: boolean;
  source_id?: string;
  content_attributes?: object;
  status?: Conversation['status'];
  snoozed_until?: number;
  assignee_id?: number | null;
  team_id?: number;
}

export const postedIn = ({ body }: Call) => JSON.parse(body.toString() || '{}') as Posted;

export function answerCall(account: ChatwootAccount, call: Call): Answer {
  const { method, url, headers } = call;
  if (!url.pathname.startsWith('/api/v1/')) return NOT_FOUND;
  const token = headers['api_access_token'];
  if (token !== USER_TOKEN && token !== BOT_TOKEN) return [401, { error: 'Invalid Access Token' }];
  if (token === BOT_TOKEN && method === 'GET' && !/\/conversations\/\d+$/.test(url.pathname)) {
    return [401, { error: 'Access to this endpoint is not authorized for bots' }];
  }
  if (url.pathname === '/api/v1/profile') {
    return [200, { ...DESKHAND, access_token: token, accounts: [{ ...ACCOUNT, role: account.role }] }];
  }
  const [, accountId, kind, id, action = ''] = url.pathname.slice('/api/v1/'.length).split('/');
  if (accountId !== String(ACCOUNT.id)) return NO_RIGHT;
  if (id === undefined) return method === 'GET' ? list(account, kind, url.searchParams) : NOT_FOUND;
  if (kind === 'inboxes' && action === 'agent_bot')
    return [200, account.hasBot ? { agent_bot: { ...BOT, outgoing_url: account.botUrl } } : {}];

  const conversation = account.conversations.find((each) => String(each.id) === id);
  if (kind !== 'conversations' || !conversation) return NOT_FOUND;
  if (account.hiddenInboxes.includes(conversation.inbox.id)) return NO_RIGHT;
  switch (`${method} ${action}`) {
    case 'GET ':
      return [200, apiConversation(conversation)];
    case 'GET messages':
      return listMessages(conversation, Number(url.searchParams.get('before') ?? Infinity));
    case 'POST messages':
      return createMessage(account, id, postedIn(call));
    case 'POST toggle_status':
      return toggleStatus(account, id, postedIn(call));
    case 'POST assignments':
      return assign(account, id, postedIn(call));
    default:
      return NOT_FOUND;
  }
}

function list(account: ChatwootAccount, kind: string | undefined, query: URLSearchParams): Answer {
  const inboxes = Object.values(INBOXES).filter(({ id }) => !account.hiddenInboxes.includes(id));
  if (kind === 'teams') return [200, TEAMS];
  if (kind === 'labels') return [200, { payload: ['bot', 'vip'].map((title, id) => ({ id, title })) }];
  if (kind === 'inboxes') {
    const mandatory = (inbox: object) => (inbox === INBOXES.widget ? account.enforcesIdentity : null);
    return [200, { payload: inboxes.map((inbox) => ({ ...inbox, hmac_mandatory: mandatory(inbox) })) }];
  }
  if (kind !== 'conversations') return NOT_FOUND;
  const [status, page] = [query.get('status') ?? 'open', Number(query.get('page') ?? 1)];
  const payload = account.conversations
    .filter((each) => inboxes.includes(each.inbox) && (status === 'all' || each.status === status))
    .toSorted((a, b) => lastActivity(b).getTime() - lastActivity(a).getTime());
  const shown = payload.slice((page - 1) * 25, page * 25);
  return [200, { data: { meta: { all_count: payload.length }, payload: shown.map(apiConversation) } }];
}

function listMessages(conversation: Conversation, before: number): Answer {
  const page = conversation.messages
    .filter(({ id }) => id < before)
    .toSorted((a, b) => a.at.getTime() - b.at.getTime())
    .slice(-20);
  return [200, { meta: {}, payload: page.map((message) => apiMessage(conversation, message)) }];
}

function createMessage(account: ChatwootAccount, id: string, posted: Posted): Answer {
  const conversation = account.conversation(id);
  const { content = '' } = posted;
  if (content.length > 150_000) return [422, { error: 'Validation failed: Content is too long' }];
  const message = account.add(id, {
    type: 'outgoing',
    content: stored(content, conversation),
    private: posted.private ?? false,
    sender: DESKHAND,
    sourceId: posted.source_id,
    attributes: (account.keepsAttributes && posted.content_attributes) || {},
  });
  const answer = apiMessage(conversation, message);
  if (!conversation.canReply && !message.private) account.channelReports(id, 'failed');
  return [200, answer];
}

function toggleStatus(account: ChatwootAccount, id: string, posted: Posted): Answer {
  const conversation = account.conversation(id);
  const status = posted.status ?? (conversation.status === 'open' ? 'resolved' : 'open');
  conversation.snoozedUntil = status === 'snoozed' ? posted.snoozed_until : undefined;
  account.change(id, { status });
  if (status === 'open' && account.role === 'agent') account.change(id, { assignee: DESKHAND });
  return [200, { meta: {}, payload: { success: true, conversation_id: conversation.id, current_status: status } }];
}

/** With both ids the team is ignored, and an unknown id clears the assignment. */
function assign(account: ChatwootAccount, id: string, posted: Posted): Answer {
  if ('assignee_id' in posted) {
    const assignee = [DESKHAND, COLLEAGUE].find((user) => user.id === posted.assignee_id);
    account.change(id, { assignee });
    return [200, assignee ?? null];
  }
  const conversation = account.conversation(id);
  const team = TEAMS.find((each) => each.id === posted.team_id);
  if (team !== conversation.team) account.change(id, { team, assignee: conversation.assignee ?? account.teamPicks });
  return [200, team ?? null];
}
