import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { actionKindsQuery } from '../api/queries';
import { useActionKind } from '../actions/kinds';
import { labelOf, useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { Dialog, fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';
import { Badge, Notice } from '../ui/states';
import { ConditionBuilder } from './condition-builder';
import { isSame, unlessEmpty, type Draft } from './draft';
import { Field, Mistakes } from './field';
import { useNames } from './names';
import { useOutcomeWords } from './outcome-words';
import { changesFor, rulesAfter, type Rule } from './rule-list';
import { statementsOf } from './template-list';

const optionsOf = (names: readonly string[], label: (name: string) => string) =>
  Object.fromEntries(names.map((name) => [name, label(name)]));

function useRules(draft: Draft) {
  const { studio, edit } = draft;
  const rules = rulesAfter(studio.rules, edit.rules);
  const moved = (edit.rules ?? []).flatMap(({ id, before }) => (before === undefined ? [] : id));
  const keep = (wanted: Rule[], ...more: string[]) =>
    draft.change({ rules: unlessEmpty(changesFor(studio.rules, wanted, [...moved, ...more])) });
  const without = (id: string) => rules.filter((rule) => rule.id !== id);
  return {
    rules,
    replace: (next: Rule) => keep(rules.map((rule) => (rule.id === next.id ? next : rule))),
    remove: (id: string) => keep(without(id)),
    put: (rule: Rule, before: string) => {
      const wanted = without(rule.id).flatMap((other) => (other.id === before ? [rule, other] : other));
      const isBack = isSame(
        wanted.map(({ id }) => id),
        studio.rules.map(({ id }) => id),
      );
      if (isBack) draft.change({ rules: unlessEmpty(changesFor(studio.rules, wanted, [])) });
      else keep(wanted, rule.id);
    },
  };
}

export function RulesForm({ draft }: { draft: Draft }) {
  const t = useWords().improve;
  const names = useNames();
  const { ofRule } = useOutcomeWords();
  const { rules, put } = useRules(draft);
  const [open, setOpen] = useState<string>();
  const [adding, setAdding] = useState<{ taken?: boolean }>();
  const builtIn = draft.studio.builtIn.rules;
  const has = (id: string) => rules.some((rule) => rule.id === id);
  const removed = builtIn.filter(({ id }) => !has(id));
  function add(form: FormData) {
    const id = fieldOf(form, 'name')
      .trim()
      .replace(/[\s.]+/g, '-');
    if ([...rules, ...builtIn, ...draft.studio.rules].some((rule) => rule.id === id)) return setAdding({ taken: true });
    put({ id, when: '', handoff: 'shop_rule' }, fieldOf(form, 'before'));
    setOpen(id);
    setAdding(undefined);
  }
  const restore = (rule: Rule) =>
    put(rule, builtIn.slice(builtIn.indexOf(rule)).find(({ id }) => has(id))?.id ?? rules.at(-1)!.id);

  return (
    <section className="card">
      <div className="inline">
        <p className="muted spacer">{t.rulesHint}</p>
        <Button onPress={() => setAdding({})}>{t.addRule}</Button>
      </div>
      <ol className="rules">
        {rules.map((rule) => {
          const original = builtIn.find(({ id }) => id === rule.id);
          const isWrong = draft.checked?.mistakes.some(({ field }) => `${field}.`.startsWith(`rules.${rule.id}.`));
          return (
            <li key={rule.id}>
              <button
                type="button"
                aria-expanded={open === rule.id}
                onClick={() => setOpen(open === rule.id ? undefined : rule.id)}
              >
                <b>{names.rule(rule.id)}</b>
                {!isSame(rule, original) && <Badge tone="accent">{original ? t.changed : t.own}</Badge>}
                {isWrong && <Badge tone="bad">{t.hasMistake}</Badge>}
                <span className="muted">{ofRule(rule)}</span>
              </button>
              {open === rule.id && <RuleFields draft={draft} rule={rule} original={original} />}
            </li>
          );
        })}
      </ol>
      {removed.length > 0 && (
        <div className="inline">
          {removed.map((rule) => (
            <Button key={rule.id} onPress={() => restore(rule)}>
              {t.restoreNamed(names.rule(rule.id))}
            </Button>
          ))}
        </div>
      )}
      {adding && (
        <Dialog
          title={t.addRule}
          hint={t.rulesHint}
          onClose={() => setAdding(undefined)}
          submit={{ label: t.add, run: add }}
        >
          <label className="field">
            {t.name}
            <input name="name" required pattern=".*\S.*" maxLength={100} />
          </label>
          {adding.taken && <Notice tone="bad">{t.nameTaken}</Notice>}
          <Field label={t.before}>
            {(control) => (
              <Select
                {...control}
                name="before"
                options={optionsOf(
                  rules.map(({ id }) => id),
                  names.rule,
                )}
                defaultValue={has('credit') ? 'credit' : undefined}
              />
            )}
          </Field>
        </Dialog>
      )}
    </section>
  );
}

function RuleFields({ draft, rule, original }: { draft: Draft; rule: Rule; original?: Rule }) {
  const { improve: t, reasons } = useWords();
  const [kindOf, names] = [useActionKind(), useNames()];
  const kinds = useQuery(actionKindsQuery).data?.items.map(({ type }) => type) ?? [];
  const { rules, replace, remove, put } = useRules(draft);
  const at = (key: string) => draft.mistakesAt(`rules.${rule.id}.${key}`);
  const set = (key: keyof Rule, value: string) =>
    replace({ ...rule, [key]: value || (key === 'when' ? '' : undefined) });
  const next = rules[rules.findIndex(({ id }) => id === rule.id) + 1];
  const statements = statementsOf(draft);
  const choices = {
    action: optionsOf(
      kinds.filter((type) => statements.includes(type)),
      (type) => kindOf(type).title,
    ),
    say: optionsOf(statements, names.statement),
    ask: optionsOf(statements, names.statement),
    handoff: optionsOf(
      ['shop_rule', ...[...draft.studio.builtIn.rules, ...draft.studio.rules].flatMap(({ handoff }) => handoff ?? [])],
      (reason) => labelOf(reasons, reason),
    ),
    role: { lead: t.needsLead },
  };
  return (
    <div className="rule-fields">
      <Mistakes mistakes={draft.mistakesAt(`rules.${rule.id}`, `rules.${rule.id}.id`)} />
      {rule.tool && <Notice tone="info">{t.toolRule}</Notice>}
      <fieldset disabled={Boolean(rule.tool)}>
        {next && (
          <>
            <Field label={t.when} mistakes={at('when')}>
              {(control) => (
                <textarea
                  {...control}
                  className="condition"
                  spellCheck={false}
                  maxLength={2000}
                  value={rule.when ?? ''}
                  onChange={({ target }) => set('when', target.value)}
                />
              )}
            </Field>
            <ConditionBuilder
              facts={draft.studio.facts}
              when={rule.when ?? ''}
              onChange={(when) => set('when', when)}
            />
          </>
        )}
        <div className="fields">
          {(['action', 'say', 'ask', 'handoff', 'role'] as const).map((key) => (
            <Field key={key} label={t.ruleKeys[key]} mistakes={at(key)}>
              {(control) => (
                <Select<string>
                  {...control}
                  none={t.none}
                  options={choices[key]}
                  value={rule[key] ?? ''}
                  onPick={(value) => set(key, value)}
                />
              )}
            </Field>
          ))}
          {next && !original && (
            <Field label={t.before} mistakes={at('before')}>
              {(control) => (
                <Select
                  {...control}
                  options={optionsOf(
                    rules.flatMap(({ id }) => (id === rule.id ? [] : id)),
                    names.rule,
                  )}
                  value={next.id}
                  onPick={(before) => put(rule, before)}
                />
              )}
            </Field>
          )}
        </div>
      </fieldset>
      <div className="inline">
        {original && !rule.tool && !isSame(rule, original) && (
          <Button onPress={() => replace(original)}>{t.reset}</Button>
        )}
        {next && <Button onPress={() => remove(rule.id)}>{t.removeRule}</Button>}
      </div>
    </div>
  );
}
