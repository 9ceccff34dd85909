import { CircleCheck, CircleMinus, UserRound } from 'lucide-react';
import { useState } from 'react';
import { api, at, body, type Context, type Ticket } from '../api/client';
import { labelOf, useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Badge, Notice, Spinner } from '../ui/states';
import type { Commands } from './decision';
import type { Typed } from './use-typed';

const ICONS = {
  working: Spinner,
  awaiting_review: Spinner,
  replied: CircleCheck,
  handed_off: UserRound,
  ignored: CircleMinus,
};

/** A ticket with no review pending: who decided, what came of it, and what can still be done. */
export function Outcome({
  ticket,
  context,
  typed,
  commands,
}: {
  ticket: Ticket;
  context: Context;
  typed: Typed | null;
  commands: Commands;
}) {
  const t = useWords();
  const { may } = useCaller();
  const { id, status, reason, summary } = ticket;
  const Icon = ICONS[status];
  const last = context.lastReview;
  const decided =
    last?.status === 'approved' ? t.outcome.approvedBy : last?.status === 'rejected' ? t.outcome.rejectedBy : undefined;
  const doubt = context.failures.find(({ kind, inDoubt }) => kind === 'action' && inDoubt);
  const note = context.failures.find(({ kind }) => kind === 'note');
  const settle = (outcome: 'succeeded' | 'failed') => () =>
    commands.run({ send: () => body(api.POST('/v1/failures/{id}/settle', { ...at(doubt!.id), body: { outcome } })) });

  return (
    <>
      <div className="decision-scroll">
        <output className="outcome">
          <Icon />
          <b>{status === 'working' ? t.outcome.working : t.statuses[status]}</b>
          {reason && <Badge tone={status === 'handed_off' ? 'warn' : 'neutral'}>{labelOf(t.reasons, reason)}</Badge>}
          {decided && <span className="muted">{decided(last?.decidedBy ?? '')}</span>}
        </output>
        {summary && <p className="text">{summary}</p>}
        {context.failures
          .filter(({ detail }) => !summary?.includes(detail))
          .map((failure) => (
            <Notice key={failure.id} tone="warn">
              {failure.detail}
            </Notice>
          ))}
        {doubt && <Notice tone="warn">{t.outcome.inDoubt}</Notice>}
        {typed && <KeptText text={typed.text} />}
      </div>
      {may('reviewer') && (status === 'handed_off' || status === 'working' || doubt || note) && (
        <div className="buttons">
          {doubt && may('lead') && (
            <>
              <Button onPress={settle('succeeded')}>{t.outcome.happened}</Button>
              <Button onPress={settle('failed')}>{t.outcome.didNot}</Button>
            </>
          )}
          {status === 'handed_off' && !doubt && <GiveBack id={id} commands={commands} />}
          {note && (
            <Button
              onPress={() => commands.run({ send: () => body(api.POST('/v1/failures/{id}/retry', at(note.id))) })}
            >
              {t.outcome.retry}
            </Button>
          )}
          {(status === 'working' || ticket.queued) && <TakeTicket id={id} commands={commands} />}
        </div>
      )}
    </>
  );
}

function GiveBack({ id, commands }: { id: string; commands: Commands }) {
  const t = useWords().outcome;
  const [asking, setAsking] = useState(false);
  const give = () => {
    setAsking(false);
    commands.run({ send: () => body(api.POST('/v1/tickets/{id}/resume', at(id))) });
  };
  return (
    <>
      <Button look="primary" shortcut="b" disabled={commands.busy} onPress={() => setAsking(true)}>
        {t.giveBack}
      </Button>
      {asking && (
        <Dialog
          title={t.giveBackTitle}
          hint={t.giveBackHint}
          onClose={() => setAsking(false)}
          submit={{ label: t.giveBack, run: give }}
        />
      )}
    </>
  );
}

export function TakeTicket({ id, commands }: { id: string; commands: Commands }) {
  const t = useWords().review;
  const [asking, setAsking] = useState(false);
  const take = () => {
    setAsking(false);
    commands.run({ send: () => body(api.POST('/v1/tickets/{id}/stop', at(id))), finishes: t.taken });
  };
  return (
    <>
      <Button look="quiet" shortcut="s" disabled={commands.busy} onPress={() => setAsking(true)}>
        {t.stop}
      </Button>
      {asking && (
        <Dialog
          title={t.stopTitle}
          hint={t.stopHint}
          onClose={() => setAsking(false)}
          submit={{ label: t.stop, run: take }}
        />
      )}
    </>
  );
}

export function KeptText({ text }: { text: string }) {
  return (
    <figure className="kept">
      <figcaption className="muted small">{useWords().review.yourText}</figcaption>
      <p className="text">{text}</p>
    </figure>
  );
}
