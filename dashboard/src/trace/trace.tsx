import { skipToken, useQuery } from '@tanstack/react-query';
import { ChevronLeft, Workflow } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { api, at, body } from '../api/client';
import { pollEvery } from '../api/queries';
import { useFormats } from '../i18n/formats';
import { useTitle, useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { Select } from '../ui/select';
import { Empty, Failed, Loading, Notice } from '../ui/states';
import { Diagram } from './diagram';
import { Evidence } from './evidence';
import { Explanation } from './explanation';
import { isWithin, stepsOf } from './path';
import { costOf, Steps, tokensOf } from './steps';

export default function Trace({ id }: { id: string }) {
  const words = useWords();
  const t = words.trace;
  const format = useFormats();
  const [, navigate] = useLocation();
  useTitle(t.title);
  const trace = useQuery({
    queryKey: ['trace', id],
    queryFn: () => body(api.GET('/v1/tickets/{id}/trace', at(id))),
    refetchInterval: pollEvery(),
  });
  const all = trace.data?.events ?? [];
  const isErased = all.some(({ name, status }) => name === 'ticket.controlled' && status === 'erased');
  const runs = all.filter(({ name }) => name === 'run.started');
  const [picked, setPicked] = useState<string>();
  const runId = picked ?? runs.at(-1)?.runId;
  const outlines = useQuery({
    queryKey: ['workflow', runId],
    queryFn: runId ? () => body(api.GET('/v1/runs/{id}/workflow', at(runId))) : skipToken,
    staleTime: 'static',
  });
  const [selected, setSelected] = useState('');

  // A hand-off's write belongs to no run, and is shown with the last one.
  const events = all.filter((event) => (event.runId ?? runs.at(-1)?.runId) === runId);
  const calls = events.filter(({ name }) => name === 'model.called');
  const names = runs.map((run, index) => [run.runId!, `${t.run(index + 1)} · ${format.time(run.at)}`] as const);
  const totals =
    calls.length > 0
      ? [t.calls(calls.length), t.tokens(tokensOf(calls)), `${t.cost} ${format.cost(costOf(calls))}`]
      : [];

  return (
    <div className="page">
      <header className="page-head">
        <Button
          look="quiet"
          shortcut="t"
          onPress={() => (history.length > 1 ? history.back() : navigate(`/tickets/${id}`))}
        >
          <ChevronLeft />
          {words.common.back}
        </Button>
        <h1>{t.title}</h1>
        <span className="muted code clip">{trace.data?.traceId}</span>
        <span className="spacer" />
        {runId && <Select aria-label={t.runs} options={Object.fromEntries(names)} value={runId} onPick={setPicked} />}
      </header>
      {isErased && <Notice tone="info">{t.erased}</Notice>}
      {!trace.data && (trace.isError ? <Failed query={trace} /> : <Loading />)}
      {trace.data && !runId && <Empty icon={Workflow} title={t.none} hint={t.noneHint} />}
      {runId && (
        <>
          <Explanation key={runId} runId={runId} progress={all.length} />
          <section className="card">
            <h2>{t.workflow}</h2>
            {!outlines.data && (outlines.isError ? <Failed query={outlines} /> : <Loading rows={2} />)}
            {outlines.data?.items
              .filter(({ path }) => path === '' || isWithin(selected, path))
              .map((outline) => (
                <div key={outline.path} className="graph">
                  {outline.path && <p className="muted small code">{outline.path}</p>}
                  <Diagram outline={outline} events={events} selected={selected} onSelect={setSelected} />
                </div>
              ))}
          </section>
          <Evidence traceId={trace.data!.traceId} events={events} />
          <section className="card">
            <h2>
              {t.steps} <span className="muted small">{[selected, ...totals].filter(Boolean).join(' · ')}</span>
            </h2>
            <Steps steps={stepsOf(events).filter(({ event }) => selected === '' || isWithin(event.node, selected))} />
          </section>
        </>
      )}
    </div>
  );
}
