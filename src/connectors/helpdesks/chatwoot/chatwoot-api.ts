import { z } from 'zod';
import { ApiClient } from '../../api-client.js';
import { bodyOf, errorOf, jsonOf, type HttpAnswer } from '../../http.js';
import { wireId } from '../../wire.js';
import { MOST_HISTORY } from '../helpdesk.js';
import type { History } from './chatwoot-messages.js';
import {
  conversationRecord,
  inboxRecord,
  isWritten,
  messageRecord,
  named,
  type Conversation,
  type Inbox,
  type Message,
  type Named,
} from './chatwoot-records.js';
import type { ChatwootSettings } from './chatwoot-settings.js';

const MESSAGES_PER_PAGE = 20;
/** Lines such as "Assigned to Sam" take up room in the pages, so this allows for as many again. */
const MOST_PAGES = (2 * MOST_HISTORY) / MESSAGES_PER_PAGE;

const listOf = <T>(record: z.ZodType<T>) => z.object({ payload: z.array(record) }).transform(({ payload }) => payload);
const messageList = listOf(messageRecord);
const inboxList = listOf(inboxRecord);
const conversationList = z.object({
  data: z.object({
    meta: z.object({ all_count: z.number().optional() }).default({}),
    payload: z.array(conversationRecord),
  }),
});
const attachedBot = z.object({ agent_bot: z.object({ id: wireId, outgoing_url: z.string().optional() }) });

export const profileRecord = z.object({ id: wireId, accounts: z.array(z.object({ id: wireId, role: z.string() })) });

/** The calls to one Chatwoot account. */
export class ChatwootApi {
  private readonly client: ApiClient;
  private readonly account: string;
  private userId?: string;

  constructor({ url, accountId, token }: ChatwootSettings) {
    this.client = new ApiClient('Chatwoot', url, { headers: () => ({ api_access_token: token }) });
    this.account = `/api/v1/accounts/${accountId}`;
  }

  askProfile(signal: AbortSignal): Promise<HttpAnswer> {
    return this.client.send('GET', '/api/v1/profile', { signal });
  }

  /** The id of the user whose token this is. */
  async self(signal: AbortSignal): Promise<string> {
    return (this.userId ??= bodyOf(await this.askProfile(signal), profileRecord.pick({ id: true })).id);
  }

  /** Those that the user may see. */
  inboxes(signal: AbortSignal): Promise<Inbox[]> {
    return this.client.get(`${this.account}/inboxes`, inboxList, { signal });
  }

  /** Nothing, also where Chatwoot will not say. It keeps back the address of a bot that all accounts share. */
  async botOf(inboxId: string, signal: AbortSignal): Promise<{ outgoing_url?: string } | undefined> {
    const path = `${this.account}/inboxes/${encodeURIComponent(inboxId)}/agent_bot`;
    const answer = await this.client.send('GET', path, { signal });
    if (answer.status >= 500 || answer.status === 429) throw errorOf(answer);
    return attachedBot.safeParse(jsonOf(answer)).data?.agent_bot;
  }

  teams(signal: AbortSignal): Promise<Named[]> {
    return this.client.get(`${this.account}/teams`, z.array(named), { signal });
  }

  labels(signal: AbortSignal): Promise<string[]> {
    const titles = listOf(z.object({ title: z.string() }).transform(({ title }) => title));
    return this.client.get(`${this.account}/labels`, titles, { signal });
  }

  /** Of any status, the most recently active first. */
  async conversations(page: number, signal: AbortSignal): Promise<{ listed: Conversation[]; total?: number }> {
    const query = { status: 'all', sort_by: 'last_activity_at_desc', page };
    const { data } = await this.client.get(`${this.account}/conversations`, conversationList, { signal, query });
    return { listed: data.payload, total: data.meta.all_count };
  }

  async conversation(id: string, signal: AbortSignal): Promise<Conversation | 'deleted' | 'hidden'> {
    const answer = await this.client.send('GET', this.pathOf(id), { signal });
    if (answer.status === 404) return 'deleted';
    if (answer.status !== 401) return bodyOf(answer, conversationRecord);
    // A missing right is a 401 too. It concerns one ticket, and must not pass for an outage, as a bad token does.
    await this.inboxes(signal);
    return 'hidden';
  }

  /** The latest page, or the one before a message. Oldest first. */
  messages(id: string, signal: AbortSignal, before?: number): Promise<Message[]> {
    return this.client.get(`${this.pathOf(id)}/messages`, messageList, { signal, query: { before } });
  }

  async history(id: string, signal: AbortSignal): Promise<History> {
    const messages: Message[] = [];
    let before: number | undefined;
    for (let pages = 0; pages < MOST_PAGES && messages.filter(isWritten).length < MOST_HISTORY; pages++) {
      const page = await this.messages(id, signal, before);
      messages.unshift(...page);
      if (page.length < MESSAGES_PER_PAGE) return { messages, whole: true };
      before = Math.min(...page.map((message) => Number(message.id)));
    }
    return { messages, whole: false };
  }

  post(id: string, action: 'messages' | 'toggle_status' | 'assignments', body: object, signal: AbortSignal) {
    return this.client.send('POST', `${this.pathOf(id)}/${action}`, { signal, body });
  }

  private pathOf(id: string): string {
    return `${this.account}/conversations/${encodeURIComponent(id)}`;
  }
}
