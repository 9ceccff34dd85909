import { useState } from 'react';
import { useWords } from '../i18n/words';
import { usePreferences } from '../preferences';
import { Button } from '../ui/button';
import { Dialog, fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';
import type { Draft } from './draft';
import { Field } from './field';
import { useNames } from './names';
import { keysOf, STATEMENT, templateOf } from './template-list';

export function VoiceForm({ draft }: { draft: Draft }) {
  const t = useWords().improve;
  const { studio, edit } = draft;
  return (
    <section className="card">
      <Field label={t.voice} hint={t.voiceHint} mistakes={draft.mistakesAt('voice')}>
        {(control) => (
          <textarea
            {...control}
            className="tall"
            maxLength={4000}
            value={edit.voice ?? studio.voice}
            onChange={({ target: { value } }) => draft.change({ voice: value === studio.voice ? undefined : value })}
          />
        )}
      </Field>
    </section>
  );
}

export function TemplatesForm({ draft }: { draft: Draft }) {
  const t = useWords().improve;
  const names = useNames();
  const [language, setLanguage] = useState<string>(usePreferences()[0].language);
  const [search, setSearch] = useState('');
  /** One that is being typed in stays in the list, though its words may no longer match. */
  const [inUse, setInUse] = useState<string>();
  const [adding, setAdding] = useState(false);
  const rows = keysOf(draft, language)
    .map((key) => ({ key, ...templateOf(draft, language, key) }))
    .filter(
      ({ key, text }) =>
        key === inUse || `${names.key(key)} ${text ?? ''}`.toLowerCase().includes(search.trim().toLowerCase()),
    );
  function add(form: FormData) {
    const name = fieldOf(form, 'name').trim().toLowerCase().replace(/[ -]+/g, '_');
    const english = templateOf(draft, 'en', STATEMENT + name);
    if (english.text === null) english.set('');
    setLanguage('en');
    setSearch(names.statement(name));
    setAdding(false);
  }
  return (
    <section className="card">
      <div className="inline">
        <Select
          aria-label={t.language}
          options={Object.fromEntries(Object.keys(draft.studio.templates).map((code) => [code, names.language(code)]))}
          value={language}
          onPick={setLanguage}
        />
        <input
          className="spacer"
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          value={search}
          onChange={({ target }) => (setSearch(target.value), setInUse(undefined))}
        />
        <Button onPress={() => setAdding(true)}>{t.addTemplate}</Button>
      </div>
      <p className="muted small">{t.templatesHint}</p>
      {rows.map(({ key, text, builtIn, set }) => (
        <div key={key} className="template">
          <Field label={names.key(key)} mistakes={draft.mistakesAt(`templates.${language}.${key}`)}>
            {(control) => (
              <textarea
                {...control}
                lang={language}
                maxLength={8000}
                value={text ?? ''}
                onFocus={() => setInUse(key)}
                onChange={({ target }) => set(target.value)}
              />
            )}
          </Field>
          {text !== builtIn && <Button onPress={() => set(null)}>{builtIn === null ? t.remove : t.reset}</Button>}
        </div>
      ))}
      {adding && (
        <Dialog
          title={t.addTemplate}
          hint={t.addTemplateHint}
          onClose={() => setAdding(false)}
          submit={{ label: t.add, run: add }}
        >
          <label className="field">
            {t.name}
            <input name="name" required pattern="[A-Za-z][\w \-]*" maxLength={60} />
          </label>
        </Dialog>
      )}
    </section>
  );
}
