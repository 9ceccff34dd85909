import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import { api, body, type Schemas } from '../api/client';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';
import { ErrorLine, Spinner } from '../ui/states';
import { isSame, type Draft, type Edit } from './draft';
import { Field } from './field';
import { useOutcomeWords } from './outcome-words';

const PERIODS = [7, 30, 90];

/** A result is shown only for as long as the edit is the one that gave it. */
export function TryMessage({ draft: { edit, isSound } }: { draft: Draft }) {
  const t = useWords().improve;
  const { ofOutcome } = useOutcomeWords();
  const trial = useMutation({
    mutationFn: (message: { edit: Edit; text: string; email?: string }) =>
      body(api.POST('/v1/studio/try', { body: message })),
  });
  const result = isSame(trial.variables?.edit, edit) ? trial.data : undefined;
  return (
    <form
      className="card"
      aria-label={t.tryTitle}
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        trial.mutate({ edit, text: fieldOf(form, 'text'), email: fieldOf(form, 'email') || undefined });
      }}
    >
      <h2>{t.tryTitle}</h2>
      <Field label={t.message}>{(control) => <textarea {...control} name="text" required maxLength={10_000} />}</Field>
      <Field label={t.email} hint={t.emailHint}>
        {(control) => <input {...control} name="email" type="email" />}
      </Field>
      <div className="inline">
        <Button type="submit" disabled={!isSound || trial.isPending}>
          {t.try}
        </Button>
        {trial.isPending && <Spinner />}
      </div>
      <ErrorLine error={trial.error} />
      <output className="result">
        {result && <b>{ofOutcome(result)}</b>}
        {result?.draft && (
          <span className="letter" lang={result.language}>
            {result.draft}
          </span>
        )}
      </output>
    </form>
  );
}

export function RecentTickets({ draft: { edit, isSound, studio } }: { draft: Draft }) {
  const { improve: t, insights } = useWords();
  const [days, setDays] = useState(30);
  const asked = { edit, days, version: studio.version };
  const replay = useMutation({
    mutationFn: (_: typeof asked) =>
      body(api.POST('/v1/studio/effect', { params: { query: { days } }, body: { edit } })),
  });
  return (
    <section className="card" aria-label={t.effectTitle}>
      <h2>{t.effectTitle}</h2>
      <p className="muted small">{t.effectHint}</p>
      <div className="inline">
        <Select
          aria-label={insights.period}
          options={Object.fromEntries(PERIODS.map((count) => [count, insights.days(count)]))}
          value={days}
          onPick={(value) => setDays(Number(value))}
        />
        <Button
          disabled={!isSound || !(edit.limits ?? edit.rules) || replay.isPending}
          onPress={() => replay.mutate(asked)}
        >
          {t.compare}
        </Button>
        {replay.isPending && <Spinner />}
      </div>
      <ErrorLine error={replay.error} />
      <div className="result" aria-live="polite">
        {replay.data && isSame(replay.variables, asked) && <Effect {...replay.data} />}
      </div>
    </section>
  );
}

function Effect({ since, decisions, leftOut, flips, money }: Schemas['StudioEffect']) {
  const t = useWords().improve;
  const [format, { ofOutcome }] = [useFormats(), useOutcomeWords()];
  return (
    <>
      <b>{t.flips(flips.length, decisions, format.time(since))}</b>
      {money.map(({ before, after, ...currency }) => (
        <p key={currency.currency}>
          {t.money(
            format.money(before, currency),
            format.money(after, currency),
            (after > before ? '+' : '') + format.money(after - before, currency),
          )}
        </p>
      ))}
      {leftOut > 0 && <p className="muted small">{t.leftOut(leftOut)}</p>}
      <ul className="differences">
        {flips.map(({ ticketId, externalId, before, after }, index) => (
          <li key={index}>
            <Link to={`/tickets/${ticketId}`}>{t.ticket(externalId ?? '')}</Link>
            <del>{ofOutcome(before)}</del>
            <ins>{ofOutcome(after)}</ins>
          </li>
        ))}
      </ul>
    </>
  );
}
