import type { MessageEvent } from '../../connectors/helpdesks/helpdesk.js';

const MACHINE_SENDER = /^(mailer-daemon|postmaster|bounces?([+-].*)?|no[-_.]?reply|do[-_.]?not[-_.]?reply)@/i;
/** "Undeliverable parcel" is a customer's subject, and "Undeliverable: Your order" a server's. */
const MACHINE_SUBJECT =
  /^\s*\[?(auto(matic|mated)?[ -]?(reply|response)|(out of (the )?office( (auto[ -]?)?reply)?|undeliverable|returned mail|failure notice)\s*([-:：\](]|$)|undelivered mail|delivery status notification|mail delivery (failed|subsystem)|自动[回答]复|自動回覆|系统退信|退信)/i;

/** An auto-reply, a bounce or a mailing: a reply would reach no one, or start a loop. RFC 3834 and common practice. */
export function isMachineMail({ message, requester, subject }: MessageEvent, opensTicket: boolean): boolean {
  const header = (name: string) => message.headers[name]?.trim().toLowerCase();
  return (
    !/^(no\b|$)/.test(header('auto-submitted') ?? '') ||
    /^(bulk|junk|auto_reply)$/.test(header('precedence') ?? '') ||
    ['x-autoreply', 'x-autorespond', 'x-failed-recipients'].some((name) => !/^(no|false|)$/.test(header(name) ?? '')) ||
    header('return-path') === '<>' ||
    (header('content-type') ?? '').startsWith('multipart/report') ||
    MACHINE_SENDER.test(requester.email?.trim() ?? '') ||
    // The ticket's subject stays the same when a person writes on it later, so it speaks only for the first message.
    MACHINE_SUBJECT.test(header('subject') ?? (opensTicket ? (subject ?? '') : ''))
  );
}
