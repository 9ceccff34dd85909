import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link, Redirect } from 'wouter';
import { api, body } from '../api/client';
import { pollEvery } from '../api/queries';
import { useFormats } from '../i18n/formats';
import { labelOf, useTitle, useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Failed, Loading } from '../ui/states';
import { useToast } from '../ui/toasts';
import { Articles } from './articles';
import { Changes } from './changes';
import { useDraft, type Studio } from './draft';
import { LimitsForm } from './limits-form';
import { RecentTickets, TryMessage } from './previews';
import { RulesForm } from './rules-form';
import { TemplatesForm, VoiceForm } from './wording-forms';

const FORMS = { limits: LimitsForm, rules: RulesForm, voice: VoiceForm, templates: TemplatesForm, articles: Articles };
type Tab = keyof typeof FORMS;
const TABS = Object.keys(FORMS) as Tab[];

export default function Improve({ tab }: { tab?: string }) {
  const t = useWords().improve;
  useTitle(t.page);
  const mayEdit = useCaller().may('lead');
  const query = useQuery({
    queryKey: ['studio'],
    queryFn: () => body(api.GET('/v1/studio')),
    refetchInterval: pollEvery(),
    enabled: mayEdit,
  });
  if (!mayEdit) return <Redirect to="/queue" replace />;
  const shown = TABS.find((name) => name === tab) ?? 'limits';
  return (
    <div className="page improve">
      <header className="page-head">
        <h1>{t.page}</h1>
        <span className="spacer" />
        {query.data && <InForce studio={query.data} />}
      </header>
      <div className="tabs">
        {TABS.map((name) => (
          <Link key={name} to={`/improve/${name}`} aria-current={name === shown ? 'page' : undefined}>
            {t.tabs[name]}
          </Link>
        ))}
      </div>
      {query.data ? <Bench studio={query.data} tab={shown} /> : query.isError ? <Failed query={query} /> : <Loading />}
    </div>
  );
}

function Bench({ studio, tab }: { studio: Studio; tab: Tab }) {
  const draft = useDraft(studio);
  const Form = FORMS[tab];
  const isRelease = tab !== 'articles';
  return (
    <div className="bench">
      <div>
        <Form draft={draft} />
      </div>
      <div>
        {(isRelease || !draft.isEmpty) && <Changes draft={draft} />}
        <TryMessage draft={draft} />
        {isRelease && <RecentTickets draft={draft} />}
      </div>
    </div>
  );
}

function InForce({ studio: { lastChange, canRollBack, version } }: { studio: Studio }) {
  const { improve: t, releases } = useWords();
  const [format, toast] = [useFormats(), useToast()];
  /** The version that was on the screen when the question opened. No other is rolled back. */
  const [asked, setAsked] = useState<string>();
  const rollBack = useMutation({
    mutationFn: (basedOn: string) => body(api.POST('/v1/studio/rollback', { body: { basedOn } })),
    onSuccess: () => (setAsked(undefined), toast(t.rolledBack)),
  });
  return (
    <>
      {lastChange && (
        <span className="muted">
          {labelOf(releases.changes, lastChange.what)} · {lastChange.by} · {format.time(lastChange.at)}
        </span>
      )}
      {canRollBack && <Button onPress={() => (rollBack.reset(), setAsked(version))}>{t.rollBack}</Button>}
      {asked && (
        <Dialog
          title={t.rollBackTitle}
          hint={t.rollBackHint}
          onClose={() => setAsked(undefined)}
          submit={{
            label: t.rollBack,
            run: () => rollBack.mutate(asked),
            busy: rollBack.isPending,
            error: rollBack.error,
          }}
        />
      )}
    </>
  );
}
