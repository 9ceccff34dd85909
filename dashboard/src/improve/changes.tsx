import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { api, body, isStatus } from '../api/client';
import { queryClient } from '../api/queries';
import { labelOf, useWords } from '../i18n/words';
import { AskFirst } from '../ui/ask-first';
import { Button } from '../ui/button';
import { ErrorLine, Notice } from '../ui/states';
import { useToast } from '../ui/toasts';
import type { Draft } from './draft';
import { useNames } from './names';
import { useOutcomeWords } from './outcome-words';
import type { Rule } from './rule-list';
import { templateOf } from './template-list';

interface Change {
  /** As a mistake names it. */
  readonly field: string;
  readonly label: string;
  readonly before?: string | null;
  readonly after?: string | null;
}

/** Each beside what is in force now, which may be a colleague's newer change. */
function useChanges(draft: Draft): Change[] {
  const t = useWords().improve;
  const [{ ofRule }, names] = [useOutcomeWords(), useNames()];
  const { studio, edit } = draft;
  const limit = (value: unknown): string => {
    if (Array.isArray(value)) return value.join(', ');
    if (typeof value !== 'object' || !value)
      return typeof value === 'number' || typeof value === 'string' ? String(value) : '';
    const named = (key: string) => (Object.hasOwn(t.limits, key) ? labelOf(t.limits, key) : key);
    const parts = Object.entries(value).map(
      ([key, part]) => `${named(key)} ${typeof part === 'object' ? `(${limit(part)})` : limit(part)}`,
    );
    return parts.join(', ');
  };
  const rule = (written?: Omit<Rule, 'id'> | null) =>
    written && [written.when, ofRule(written)].filter(Boolean).join(' → ');
  return [
    ...Object.entries(edit.limits ?? {}).map(([name, value]) => ({
      field: `limits.${name}`,
      label: labelOf(t.limits, name),
      before: limit(studio.limits[name]),
      after: limit(value),
    })),
    ...(edit.rules ?? []).toReversed().map(({ id, rule: written, before }) => ({
      field: `rules.${id}`,
      label: before ? t.ruleBefore(names.rule(id), names.rule(before)) : t.byRule(names.rule(id)),
      before: rule(studio.rules.find((other) => other.id === id)),
      after: rule(written),
    })),
    ...(edit.voice === undefined ? [] : [{ field: 'voice', label: t.voice, before: studio.voice, after: edit.voice }]),
    ...Object.entries(edit.templates ?? {}).flatMap(([language, changes]) =>
      Object.keys(changes).map((key) => {
        const { inForce, text } = templateOf(draft, language, key);
        return {
          field: `templates.${language}.${key}`,
          label: `${names.key(key)} (${names.language(language)})`,
          before: inForce,
          after: text,
        };
      }),
    ),
  ];
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name.split('/').at(-1) }).click();
  URL.revokeObjectURL(href);
}

export function Changes({ draft }: { draft: Draft }) {
  const t = useWords().improve;
  const [toast, names] = [useToast(), useNames()];
  const { studio, edit, basedOn, checked, isEmpty, isOvertaken, isSound } = draft;
  const changes = useChanges(draft);
  const publish = useMutation({
    mutationFn: () => body(api.POST('/v1/studio/publish', { body: { edit, basedOn } })),
    onSuccess: (published) => (queryClient.setQueryData(['studio'], published), draft.discard(), toast(t.published)),
  });
  const labelAt = (field: string) => changes.find((change) => `${field}.`.startsWith(`${change.field}.`))?.label;
  const files = isSound ? Object.entries(checked?.files ?? {}) : [];
  return (
    <section className="card" aria-label={t.changes}>
      <h2>{t.changes}</h2>
      {isEmpty && <p className="muted">{t.noChanges}</p>}
      {isOvertaken && <Notice tone="warn">{t.overtaken}</Notice>}
      <ul className="differences">
        {changes.map(({ field, label, before, after }) => (
          <li key={field}>
            <b>{label}</b>
            {before && <del>{before}</del>}
            <ins>{after || t.none}</ins>
          </li>
        ))}
      </ul>
      {checked && checked.mistakes.length > 0 && (
        <Notice tone="bad">
          {checked.mistakes.map((mistake) => (
            <p key={mistake.field + mistake.message}>
              {[labelAt(mistake.field), names.mistake(mistake)].filter(Boolean).join(': ')}
            </p>
          ))}
        </Notice>
      )}
      {checked && checked.remarks.length > 0 && (
        <Notice tone="warn">
          {checked.remarks.map((mistake) => (
            <p key={mistake.field + mistake.message}>{names.mistake(mistake)}</p>
          ))}
        </Notice>
      )}
      <ErrorLine error={draft.checkError} />
      <ErrorLine
        error={isOvertaken || isEmpty ? null : publish.error}
        text={isStatus(publish.error, 403) ? t.signedOnly : undefined}
      />
      {studio.signedOnly && <Notice tone="info">{t.signedOnly}</Notice>}
      {!isEmpty && (
        <div className="inline">
          {isOvertaken ? (
            <Button look="primary" onPress={() => (publish.reset(), draft.carryOver())}>
              {t.carryOver}
            </Button>
          ) : studio.signedOnly ? (
            files.map(([name, text]) => (
              <Button key={name} onPress={() => download(name, text)}>
                <Download />
                {name}
              </Button>
            ))
          ) : (
            <AskFirst
              look="primary"
              disabled={files.length === 0 || publish.isPending}
              label={t.publish}
              title={t.publishTitle(changes.length)}
              hint={t.publishHint}
              run={publish.mutate}
            />
          )}
          <AskFirst label={t.discard} title={t.discardTitle} hint={t.discardHint} run={draft.discard} />
        </div>
      )}
    </section>
  );
}
