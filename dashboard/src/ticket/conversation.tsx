import { Paperclip } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Context } from '../api/client';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import { Translation } from '../review/translation';

/** A customer's words are only ever text here. An attachment is a link, and nothing is fetched from it. */
export function Conversation({ context: { messages, requester }, english }: { context: Context; english?: string }) {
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
              {attachments.map(({ name, url }, index) => (
                <p key={index} className="attachment">
                  <Paperclip />
                  {url ? (
                    <a href={url} title={url} target="_blank" rel="noreferrer">
                      {name}
                    </a>
                  ) : (
                    name
                  )}
                </p>
              ))}
            </div>
          </li>
        ))}
      </ol>
      <Translation of="thread" text={english} />
    </section>
  );
}
