import { X } from 'lucide-react';
import { useState } from 'react';
import { useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { Dialog, fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';
import { isSame, unlessEmpty, withEntry, type Draft, type Mistake } from './draft';
import { Field, Mistakes } from './field';

type Limits = Record<string, unknown>;

/** Those that a tier or a tag may set otherwise. */
const VARIABLE = {
  returnDays: 'number',
  lateAfterBusinessDays: 'number',
  leadFromMultiple: 'number',
  restockingPercent: 'number',
  creditBonusPercent: 'number',
  keepUpTo: 'amounts',
  returnFee: 'amounts',
  photoAbove: 'amounts',
} as const;
type Variable = keyof typeof VARIABLE;
const NAMES = Object.keys(VARIABLE) as Variable[];
const CURRENCIES = Intl.supportedValuesOf('currency');

export function LimitsForm({ draft }: { draft: Draft }) {
  const t = useWords().improve;
  const { studio, edit } = draft;
  const limits = { ...studio.limits, ...edit.limits };
  const set = (name: string, value: unknown) =>
    draft.change({
      limits: unlessEmpty(
        withEntry(edit.limits, name, isSame(value, studio.limits[name]) ? undefined : (value ?? null)),
      ),
    });
  const at = (name: string) => draft.mistakesAt(`limits.${name}`);
  return (
    <>
      <section className="card">
        <div className="fields">
          {NAMES.map((name) => (
            <Limit
              key={name}
              name={name}
              value={limits[name]}
              mistakes={at(name)}
              onChange={(value) => set(name, value ?? (name === 'keepUpTo' ? {} : undefined))}
            />
          ))}
          <Field label={t.limits.finalSaleTags} hint={t.hints.finalSaleTags} mistakes={at('finalSaleTags')}>
            {(control) => (
              <Tags
                {...control}
                tags={(limits.finalSaleTags ?? []) as string[]}
                onTags={(tags) => set('finalSaleTags', unlessEmpty(tags))}
              />
            )}
          </Field>
          <Field label={t.limits.holidays} hint={t.hints.holidays} mistakes={at('holidays')}>
            {(control) => (
              <input
                {...control}
                value={(limits.holidays ?? '') as string}
                onChange={({ target }) => set('holidays', target.value.trim().toUpperCase() || undefined)}
              />
            )}
          </Field>
        </div>
      </section>
      {(['byTier', 'byTag'] as const).map((by) => (
        <Exceptions
          key={by}
          by={by}
          all={(limits[by] ?? {}) as Record<string, Limits>}
          mistakes={at(by)}
          onChange={(all) => set(by, unlessEmpty(all))}
        />
      ))}
    </>
  );
}

const tagsIn = (typed: string) => typed.split(/[,，]/).flatMap((tag) => tag.trim() || []);

/** What is typed stays as it is, with its last comma, for as long as it means these tags. */
function Tags({ tags, onTags, ...control }: { tags: string[]; onTags: (tags: string[]) => void }) {
  const [typed, setTyped] = useState('');
  return (
    <input
      {...control}
      value={isSame(tagsIn(typed), tags) ? typed : tags.join(', ')}
      onChange={({ target }) => (setTyped(target.value), onTags(tagsIn(target.value)))}
    />
  );
}

interface LimitProps {
  readonly name: Variable;
  readonly value: unknown;
  readonly mistakes?: readonly Mistake[];
  readonly onChange: (value: unknown) => void;
}

function Limit({ name, value, mistakes = [], onChange }: LimitProps) {
  const t = useWords().improve;
  const label = t.limits[name];
  if (VARIABLE[name] === 'number') {
    return (
      <Field label={label} hint={t.hints[name]} mistakes={mistakes}>
        {(control) => (
          <input
            {...control}
            type="number"
            step="any"
            value={(value ?? '') as number}
            onChange={({ target }) => onChange(target.value === '' ? undefined : target.valueAsNumber)}
          />
        )}
      </Field>
    );
  }
  const amounts = (value ?? {}) as Record<string, number | ''>;
  const set = (currency: string, amount?: number | '') => onChange(unlessEmpty(withEntry(amounts, currency, amount)));
  const others = CURRENCIES.filter((currency) => !(currency in amounts));
  return (
    <fieldset className="field whole">
      <legend>{label}</legend>
      <div className="inline">
        {Object.entries(amounts).map(([currency, amount]) => (
          <span key={currency} className="amount">
            {currency}
            <input
              type="number"
              step="any"
              aria-label={`${label}, ${currency}`}
              aria-invalid={mistakes.length > 0 && (amount === '' || amount < 0)}
              value={amount}
              onChange={({ target }) => set(currency, target.value === '' ? '' : target.valueAsNumber)}
            />
            <Button look="quiet" aria-label={t.removeNamed(`${label}, ${currency}`)} onPress={() => set(currency)}>
              <X />
            </Button>
          </span>
        ))}
        <Select
          aria-label={`${label}: ${t.addCurrency}`}
          none={t.addCurrency}
          value=""
          options={Object.fromEntries(others.map((currency) => [currency, currency]))}
          onPick={(currency) => set(currency, 0)}
        />
      </div>
      <div className="about">
        <p className="muted small">{t.hints[name]}</p>
        <Mistakes mistakes={mistakes} />
      </div>
    </fieldset>
  );
}

interface ExceptionsProps {
  readonly by: 'byTier' | 'byTag';
  readonly all: Record<string, Limits>;
  readonly mistakes: readonly Mistake[];
  readonly onChange: (all: Record<string, Limits>) => void;
}

function Exceptions({ by, all, mistakes, onChange }: ExceptionsProps) {
  const t = useWords().improve;
  const [adding, setAdding] = useState(false);
  function add(form: FormData) {
    const name = fieldOf(form, 'name').trim();
    if (!Object.hasOwn(all, name)) onChange(withEntry(all, name, {}));
    setAdding(false);
  }
  return (
    <section className="card">
      <div className="inline">
        <h2 className="spacer">{t.limits[by]}</h2>
        <Button onPress={() => setAdding(true)}>{t.addException[by]}</Button>
      </div>
      <p className="muted small">{t.hints[by]}</p>
      <Mistakes mistakes={mistakes} />
      {Object.entries(all).map(([group, limits]) => (
        <fieldset key={group} className="exception">
          <legend>{group}</legend>
          <div className="fields">
            {NAMES.map((name) => (
              <Limit
                key={name}
                name={name}
                value={limits[name]}
                onChange={(value) => onChange(withEntry(all, group, withEntry(limits, name, value)))}
              />
            ))}
          </div>
          <Button onPress={() => onChange(withEntry(all, group, undefined))}>{t.removeNamed(group)}</Button>
        </fieldset>
      ))}
      {adding && (
        <Dialog title={t.addException[by]} onClose={() => setAdding(false)} submit={{ label: t.add, run: add }}>
          <label className="field">
            {t.name}
            <input name="name" required pattern=".*\S.*" maxLength={100} />
          </label>
        </Dialog>
      )}
    </section>
  );
}
