import { CallError } from '../../../harness/result.js';
import { beforeSending, notDoneIfUnsent } from '../../http.js';
import { called, DONE, outcomeOf, refused } from '../api-helpdesk.js';
import type { Written } from '../helpdesk.js';
import type { ChatwootApi } from './chatwoot-api.js';
import { assignedUser, channelOf, isReply, isUndelivered, type Conversation } from './chatwoot-records.js';
import { noteContent, replyContent } from './chatwoot-text.js';

const FINAL = [404, 422];
const SNOOZE_SECONDS = 3 * 86_400;

/** One write to a conversation, with the reads that it needs. */
export class ChatwootWrite {
  constructor(
    private readonly api: ChatwootApi,
    private readonly id: string,
    private readonly signal: AbortSignal,
  ) {}

  reply(text: string, key: string): Written {
    return this.withConversation(async (conversation) => {
      // Chatwoot would take the message, and fail to send it later.
      if (!conversation.can_reply) return refused('the time that the channel allows for a reply has run out');
      // A key in `source_id` would mark the message as already sent.
      const content_attributes = { deskhand_reply_id: key };
      return this.message({ content: replyContent(text, channelOf(conversation)), private: false, content_attributes });
    });
  }

  note(text: string): Written {
    return this.message({ content: noteContent(text), private: true }).catch(notDoneIfUnsent);
  }

  setStatus(status: 'solved' | 'pending'): Written {
    return this.withConversation(async (conversation) => {
      const latest = (await beforeSending(this.api.messages(this.id, this.signal))).findLast(isReply);
      if (latest && isUndelivered(latest)) {
        const opened = await this.open(conversation);
        return opened.outcome === 'done' ? refused('Chatwoot could not deliver the reply, so it is left open') : opened;
      }
      return status === 'solved' ? this.post('toggle_status', { status: 'resolved' }) : this.wait(conversation);
    });
  }

  /** The conversation is opened first, so that staff see it even if the team cannot be set. */
  handOver(team: string | undefined): Written {
    return this.withConversation(async (conversation) => {
      const opened = await this.open(conversation);
      return opened.outcome === 'done' && team !== undefined ? this.moveTo(team) : opened;
    });
  }

  /**
   * Chatwoot's `pending` is a bot's queue, and a customer's message does not bring a conversation out of it. A snoozed
   * one opens again with that message, or else when the time is up.
   */
  private async wait({ status, inbox_id }: Conversation): Written {
    if (status === 'pending' && (await beforeSending(this.api.botOf(inbox_id, this.signal)))) return DONE;
    const snoozed_until = Math.floor(Date.now() / 1000) + SNOOZE_SECONDS;
    return this.post('toggle_status', { status: 'snoozed', snoozed_until });
  }

  /** Opening assigns the conversation to an agent who asks for it, even if it was open and a colleague's. */
  private async open(conversation: Conversation): Written {
    const self = await beforeSending(this.api.self(this.signal));
    const user = assignedUser(conversation);
    if (conversation.status !== 'open') {
      const opened = await this.post('toggle_status', { status: 'open' });
      if (opened.outcome !== 'done') return opened;
    }
    return this.release(user === self ? undefined : user);
  }

  /** Chatwoot answers an unknown id by clearing the team, so only one that it lists is sent. */
  private async moveTo(team: string): Written {
    const found = called(await this.api.teams(this.signal), team);
    if (!found) return refused(`Chatwoot has no team "${team}", so the conversation is open with its team unchanged`);
    const moved = await this.post('assignments', { team_id: Number(found.id) });
    // The team's automatic assignment can pick our own user.
    return moved.outcome === 'done' ? this.release(undefined) : moved;
  }

  /** Takes the conversation from our user or from a bot, and gives it to `colleague` or to nobody. */
  private async release(colleague: string | undefined): Written {
    const now = await this.api.conversation(this.id, this.signal);
    if (typeof now === 'string' || !now.meta.assignee) return DONE;
    const user = assignedUser(now);
    if (user !== undefined && user !== (await this.api.self(this.signal))) return DONE;
    return this.post('assignments', { assignee_id: colleague === undefined ? null : Number(colleague) });
  }

  private async message(fields: object): Written {
    const answer = await this.api.post(this.id, 'messages', { message_type: 'outgoing', ...fields }, this.signal);
    // Any error becomes a 422, including one that is raised after the message has been saved.
    if (answer.status === 422) throw new CallError('unavailable', 'Chatwoot answered 422');
    return outcomeOf(answer, FINAL);
  }

  private async post(action: 'toggle_status' | 'assignments', body: object): Written {
    return outcomeOf(await this.api.post(this.id, action, body, this.signal), FINAL);
  }

  private withConversation(write: (conversation: Conversation) => Written): Written {
    return beforeSending(this.api.conversation(this.id, this.signal))
      .then((conversation) =>
        typeof conversation === 'string'
          ? refused(`the conversation is ${conversation} in Chatwoot`)
          : write(conversation),
      )
      .catch(notDoneIfUnsent);
  }
}
