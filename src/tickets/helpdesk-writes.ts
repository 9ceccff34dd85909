import { z } from 'zod';
import { reply } from '../connectors/helpdesks/helpdesk.js';
import { digest } from '../platform/json.js';
import { enclosing } from './enclosures.js';

export const SEND_REPLY = 'send_reply';
export const HAND_OFF = 'hand_off';
export const POST_NOTE = 'post_note';
export const SET_STATUS = 'set_status';
export const HELPDESK_WRITES = [SEND_REPLY, HAND_OFF, POST_NOTE, SET_STATUS];

/** The rule under which a hand-off, and its fixed acknowledgement, need no approval. */
export const HAND_OFF_RULE = 'hand-off';
/** The rule under which staff are told of an action that no reply mentions. That is never called off. */
export const REPORT_RULE = 'report';
/** The rule under which the helpdesk is shown a draft, or given the status that follows a reply. A new revision calls it off. */
export const UPKEEP_RULE = 'upkeep';
/** The rule under which a ticket on which a customer waits is put back in staff's view. It outlasts a new revision. */
export const REOPEN_RULE = 'reopen';

/** These only inform staff. The ticket stays where it is. */
export const REVIEW_OVERDUE = 'review_overdue';
export const ACTION_WITHOUT_REPLY = 'action_without_reply';

export const replyArguments = reply.extend({ helpdesk: z.string(), ...enclosing.shape });
export type ReplyArguments = z.output<typeof replyArguments>;

/** The last line of a private note of ours, by which it is known again. */
export const noteReference = (key: string): string => `Ref ${digest(key).slice(0, 10)}`;
