import { useEffect, useRef } from 'react';
import type { Context } from '../api/client';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import { Translation } from '../review/translation';
import { Attachment } from './attachment';

/** A customer's words are only ever text here. */
export function Conversation({
  ticketId,
  context: { messages, requester },
  english,
}: {
  ticketId: string;
  context: Context;
  english?: string;
}) {
  const t = useWords().ticket;
  const format = useFormats();
  const region = useRef<HTMLElement>(null);
  const newest = messages.at(-1)?.id;
  useEffect(() => {
    const last = region.current!.querySelector<HTMLElement>('li:last-child');
    if (newest && last) region.current!.scrollTop = last.offsetTop - 72;
  }, [newest]);

  return (
    <section ref={region} className="conversation" aria-label={t.conversation} tabIndex={0}>
      <ol>
        {messages.map(({ id, kind, text, attachments, at }) => (
          <li key={id} className={`message ${kind}`}>
            <p className="small">
              <b>{(kind === 'customer' && requester?.name) || t.kinds[kind]}</b>{' '}
              <time className="muted" dateTime={at}>
                {format.time(at)}
              </time>
            </p>
            <div className="bubble">
              <p className="text" dir="auto">
                {text.trim()}
              </p>
              {attachments.map((attachment, index) => (
                <Attachment
                  key={index}
                  {...attachment}
                  source={`/v1/tickets/${ticketId}/messages/${id}/photos/${index}`}
                />
              ))}
            </div>
          </li>
        ))}
      </ol>
      <Translation of="thread" text={english} />
    </section>
  );
}
