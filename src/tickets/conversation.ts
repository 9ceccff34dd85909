import { z } from 'zod';
import { requester } from '../connectors/helpdesks/helpdesk.js';
import { action } from './action.js';
import { corrections } from './corrections.js';
import { asked } from './request.js';

export const WORKFLOW = 'ticket';

const customerMessage = z.object({
  id: z.string(),
  /** The helpdesk's id. */
  externalId: z.string(),
  text: z.string(),
  /** Whether `text` is only the start of the message. */
  cut: z.boolean(),
  attachments: z.int(),
  orderNumbers: z.array(z.string()),
  writtenAt: z.string().optional(),
});
export type CustomerMessage = z.output<typeof customerMessage>;

/** A ticket at one revision: all that a run is given. Notes and machine mail are never part of it. */
export const conversation = z.object({
  helpdesk: z.string(),
  externalId: z.string(),
  subject: z.string(),
  requester,
  /** What has had no answer yet, oldest first. */
  messages: z.array(customerMessage),
  /** Whether more is unanswered than `messages` holds. */
  overflowing: z.boolean(),
  /** What our last reply was about, if there was one. */
  earlier: z
    .object({
      language: z.string(),
      orderNumbers: z.array(z.string()),
      /** The request about which that reply asked a question. */
      messages: z.array(customerMessage),
      timesAsked: z.int(),
      /** Whether that reply announced an action. */
      acted: z.boolean().optional(),
      /** The questions of that reply. */
      asked: z.array(asked).optional(),
      /** The end of the thread before `messages`, both sides of it, oldest first. */
      thread: z.array(z.object({ from: z.enum(['customer', 'shop']), text: z.string() })).optional(),
    })
    .nullable(),
  /** For a reply that must have the requester prove who they are. */
  code: z.string().optional(),
  /** Actions that were carried out, but that no reply has mentioned. */
  untold: z.array(action),
  /** From a reviewer who asked for another draft. */
  instruction: z.string().nullable(),
  corrections,
  /** For the reviewer: why the last review ended, and the like. */
  notices: z.array(z.string()),
  /** When the message came for which this run was started, if it was for one. */
  receivedAt: z.string().optional(),
  repliesInLastHour: z.object({ ticket: z.int(), sender: z.int() }),
});
export type Conversation = z.output<typeof conversation>;

const LONGEST_THREAD = 200_000;

/** Whether the messages of one request, with all that they quote, are more than is read. */
export const isTooMuch = (messages: readonly CustomerMessage[]): boolean =>
  messages.reduce((sum, { text }) => sum + text.length, 0) > LONGEST_THREAD;
