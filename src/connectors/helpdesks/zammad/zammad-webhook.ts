import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import type { Webhook } from '../helpdesk.js';
import { hmacOf, holdsSignature, readWebhook, shaped } from '../webhook-body.js';
import { messageOf } from './zammad-messages.js';
import { needsOriginal } from './zammad-originals.js';
import { article, ticket, user } from './zammad-records.js';
import { isWanted, type ZammadSettings } from './zammad-settings.js';

const change = z.object({
  ticket: ticket.pick({ id: true, title: true, group_id: true, organization_id: true, created_at: true }).extend({
    group: z.object({ name: z.string() }).transform(({ name }) => name),
    customer: user,
  }),
  /** `{}` when the change had no article. */
  article: z.looseObject({}).default({}),
});
const withArticle = z.object({ article });

/** Zammad signs no time, so an old delivery stays valid. Its article is then a repeat, and is dropped as one. */
export function receiveWebhook(settings: ZammadSettings, body: Buffer, headers: IncomingHttpHeaders): Webhook {
  const signature = `sha1=${hmacOf('sha1', settings.secret, '', body).toString('hex')}`;
  if (!holdsSignature(headers['x-hub-signature'], signature))
    return { kind: 'unauthentic', problem: 'X-Hub-Signature is missing or wrong' };

  return readWebhook(body, (json) => {
    const { ticket: about, article: added } = shaped(change, json);
    const changed = { kind: 'changed', ticketId: about.id, wanted: isWanted(settings, about) } as const;
    if (added.id === undefined) return { ...changed, fromCustomer: false };

    const written = shaped(withArticle, json).article;
    const context = { ticket: about, customer: about.customer, shared: false, opensTicket: true };
    const event = messageOf(written, context, settings);
    const fromCustomer = event.message.author === 'customer' && !event.message.private;
    // Trust in a `web` article rests on the ticket's preferences, which the documented payload does not have.
    const suffices = written.type !== 'web' && !needsOriginal(written) && about.organization_id === undefined;
    return { ...changed, fromCustomer, event: suffices ? event : undefined };
  });
}
