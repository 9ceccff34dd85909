import { useQuery } from '@tanstack/react-query';
import { ChevronLeft, FileQuestion, Workflow } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { api, at, body, isStatus } from '../api/client';
import { ticketQuery } from '../api/queries';
import { useWords } from '../i18n/words';
import { Decision } from '../review/decision';
import { Button } from '../ui/button';
import { Badge, Empty, Failed, Loading } from '../ui/states';
import { Conversation } from './conversation';
import { Sidebar } from './sidebar';
import { Viewers } from './viewers';

const PRESENCE_MS = 4000;

export function TicketPane({ id, backTo, onDone }: { id: string; backTo: string; onDone: () => void }) {
  const t = useWords();
  const [, navigate] = useLocation();
  const query = useQuery(ticketQuery(id));
  const viewers = useQuery({
    queryKey: ['presence', id],
    queryFn: () => body(api.PUT('/v1/tickets/{id}/presence', at(id))),
    refetchInterval: PRESENCE_MS,
  });
  const back = (
    <Link to={backTo} className="back" aria-label={t.common.back}>
      <ChevronLeft />
    </Link>
  );

  if (!query.data) {
    const failed = isStatus(query.error, 404) ? (
      <Empty icon={FileQuestion} title={t.ticket.missing} />
    ) : (
      <Failed query={query} />
    );
    return (
      <div className="pane">
        <header className="pane-head">{back}</header>
        {query.isError ? failed : <Loading />}
      </div>
    );
  }
  const { ticket, context } = query.data;
  const who = context.requester;
  return (
    <article className="pane" aria-labelledby="ticket-title">
      <header className="pane-head">
        {back}
        <h2 id="ticket-title" className="clip" aria-live="polite">
          {context.subject || who?.name || who?.email || t.ticket.noSubject}
        </h2>
        <span className="muted clip">{ticket.externalId}</span>
        {who && context.identity === 'unverified' && <Badge tone="warn">{t.ticket.unverified}</Badge>}
        <Viewers names={viewers.data?.items ?? []} />
        <span className="spacer" />
        <Button look="quiet" shortcut="t" onPress={() => navigate(`/trace/${id}`)}>
          <Workflow />
          {t.ticket.trace}
        </Button>
      </header>
      <div className="pane-body">
        <div className="work">
          <Conversation ticketId={id} context={context} english={ticket.review?.translation?.thread} />
          <Decision ticket={ticket} context={context} onDone={onDone} />
        </div>
        <Sidebar ticket={ticket} context={context} />
      </div>
    </article>
  );
}
