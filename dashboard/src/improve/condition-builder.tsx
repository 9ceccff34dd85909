import { useState } from 'react';
import { labelOf, useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { Select } from '../ui/select';
import type { Studio } from './draft';

const TESTS = {
  bool: ['yes', 'no'],
  int: ['atLeast', 'atMost', 'is'],
  string: ['is', 'isNot'],
  'list<string>': ['has', 'lacks'],
} as const;
type Test = (typeof TESTS)[keyof typeof TESTS][number];

const CLAUSES: Record<Test, (fact: string, value: string) => string> = {
  yes: (fact) => fact,
  no: (fact) => `!${fact}`,
  atLeast: (fact, value) => `${fact} >= ${value}`,
  atMost: (fact, value) => `${fact} <= ${value}`,
  is: (fact, value) => `${fact} == ${value}`,
  isNot: (fact, value) => `${fact} != ${value}`,
  has: (fact, value) => `${value} in ${fact}`,
  lacks: (fact, value) => `!(${value} in ${fact})`,
};

/** The facts that have only these values. */
const CHOICES: Partial<Record<string, readonly string[]>> = {
  problem: ['none', 'damaged', 'wrong', 'missing'],
  'items.status': ['pending', 'shipped', 'delivered'],
};

interface Props {
  readonly facts: Studio['facts'];
  readonly when: string;
  readonly onChange: (when: string) => void;
}

/** Adds a clause to a condition, from choices in plain words. */
export function ConditionBuilder({ facts, when, onChange }: Props) {
  const t = useWords().improve;
  const offered = facts.filter(({ name }) => name in t.facts);
  const [{ fact, picked, typed }, setClause] = useState<{ fact: string; picked?: Test; typed?: string }>({ fact: '' });
  const type = offered.find(({ name }) => name === fact)?.type as keyof typeof TESTS | undefined;
  const tests: readonly Test[] = type ? TESTS[type] : [];
  const [test, choices] = [picked ?? tests[0], CHOICES[fact]];
  const value = typed ?? choices?.[0] ?? '';
  const isComplete = type === 'bool' || (type === 'int' ? /^\d+$/.test(value) : value.trim() !== '');
  function add() {
    const clause = CLAUSES[test!](fact, type === 'int' ? value : JSON.stringify(value.trim()));
    const earlier = /\|\||\?/.test(when) ? `(${when.trim()})` : when.trim();
    onChange(earlier ? `${earlier} && ${clause}` : clause);
    setClause({ fact: '' });
  }
  const setValue = (next: string) => setClause({ fact, picked, typed: next });
  return (
    <div className="inline">
      <Select
        aria-label={t.addCondition}
        none={t.addCondition}
        value={fact}
        options={Object.fromEntries(offered.map(({ name }) => [name, labelOf(t.facts, name)]))}
        onPick={(name) => setClause({ fact: name })}
      />
      {type && (
        <Select
          aria-label={t.test}
          value={test}
          options={Object.fromEntries(tests.map((name) => [name, t.tests[name]]))}
          onPick={(name) => setClause({ fact, picked: name as Test, typed })}
        />
      )}
      {choices ? (
        <Select
          aria-label={t.value}
          value={value}
          options={Object.fromEntries(choices.map((choice) => [choice, labelOf(t.choices, choice)]))}
          onPick={setValue}
        />
      ) : (
        type &&
        type !== 'bool' && (
          <input
            aria-label={t.value}
            type={type === 'int' ? 'number' : 'text'}
            value={value}
            onChange={({ target }) => setValue(target.value)}
          />
        )
      )}
      {type && (
        <Button disabled={!isComplete} onPress={add}>
          {t.add}
        </Button>
      )}
    </div>
  );
}
