import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useActionKind } from '../actions/kinds';
import { api, at, AUTO_SEND, body, type Schemas } from '../api/client';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';
import { useSay } from '../sentences/use-say';
import { Badge, Failed, Loading, Notice } from '../ui/states';
import { Calls } from './calls';
import { Reading } from './reading';
import { Rule } from './rule';

type Explained = Schemas['Explanation'];

/** Why a run came to what it did. It is read again whenever `progress` changes. */
export function Explanation({ runId, progress }: { runId: string; progress: number }) {
  const t = useWords().explanation;
  const query = useQuery({
    queryKey: ['explanation', runId, progress],
    queryFn: () => body(api.GET('/v1/runs/{id}/explanation', at(runId))),
    placeholderData: keepPreviousData,
  });
  if (!query.data) return query.isError ? <Failed query={query} /> : <Loading />;
  const { masked, readings, rules, drafts, calls } = query.data;
  const parts = [
    [t.reading, readings.map((reading, index) => <Reading key={index} reading={reading} />)],
    [t.rules, rules.map((rule, index) => <Rule key={index} rule={rule} />)],
    [t.drafts, drafts.map((draft, index) => <Draft key={index} draft={draft} number={index + 1} />)],
  ] as const;
  return (
    <>
      {masked && <Notice tone="info">{t.masked}</Notice>}
      <div className="explanation">
        {parts
          .filter(([, items]) => items.length > 0)
          .map(([title, items]) => (
            <section key={title} className="card" aria-label={title}>
              <h2>{title}</h2>
              {items}
            </section>
          ))}
        <Outcome explained={query.data} />
      </div>
      <Calls calls={calls} />
    </>
  );
}

function Draft({ draft, number }: { draft: Explained['drafts'][number]; number: number }) {
  const t = useWords().explanation;
  const format = useFormats();
  const say = useSay();
  const { by, text, vetoes, judge, fallback } = draft;
  const remarks = [...vetoes, ...(judge?.findings ?? [])];
  return (
    <div className="explained">
      <p className="explained-head">
        <b>{t.draft(number)}</b>
        <Badge>{t.writers[by]}</Badge>
        {vetoes.length > 0 && <Badge tone="bad">{t.vetoed}</Badge>}
        {judge && (
          <Badge tone="accent">{judge.score === null ? t.notJudged : t.scored(format.percent(judge.score))}</Badge>
        )}
      </p>
      {text && <blockquote>{text}</blockquote>}
      {remarks.length > 0 && (
        <ul className="remarks">
          {remarks.map((remark, index) => (
            <li key={index}>{say(remark)}</li>
          ))}
        </ul>
      )}
      {fallback && (
        <p className="muted">
          {t.standsIn} {say(fallback)}
        </p>
      )}
    </div>
  );
}

function Outcome({ explained: { decisions, writes, failures } }: { explained: Explained }) {
  const words = useWords();
  const t = words.explanation;
  const kindOf = useActionKind();
  const say = useSay();
  if (decisions.length + writes.length + failures.length === 0) return null;
  return (
    <section className="card" aria-label={t.outcome}>
      <h2>{t.outcome}</h2>
      {decisions.map(({ status, by, note }, index) => (
        <div key={index} className="explained">
          <p className="explained-head">
            <b>{labelOf(t.decisions, status)}</b>
            {by && status !== 'superseded' && <span className="muted">{by === AUTO_SEND ? t.byItself : by}</span>}
          </p>
          {note && status === 'rejected' && <blockquote>{note}</blockquote>}
        </div>
      ))}
      {writes.map(({ tool, status, declined, detail }, index) => (
        <div key={index} className="explained">
          <p className="explained-head">
            <b>{kindOf(tool).title}</b>
            <Badge tone={declined ? 'bad' : status === 'succeeded' ? 'good' : 'neutral'}>
              {declined ? t.declined : labelOf(words.writes, status)}
            </Badge>
          </p>
          {declined && <p className="muted small">{t.theirWords}</p>}
          {detail && <blockquote>{declined ? detail : say(detail)}</blockquote>}
        </div>
      ))}
      {failures.map(({ code, detail }, index) => (
        <details key={index} className="explained">
          <summary>{t.stopped(labelOf(words.reasons, code))}</summary>
          <blockquote>{say(detail)}</blockquote>
        </details>
      ))}
    </section>
  );
}
