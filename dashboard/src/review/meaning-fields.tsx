import { useState } from 'react';
import type { Schemas } from '../api/client';
import { useWords } from '../i18n/words';
import { fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';

/** These do not say by themselves whether something is wrong with the goods, and the policy goes by that. */
const WITH_ANY_PROBLEM = ['exchange', 'replace', 'store_credit'];

export function meaningIn(form: FormData): Schemas['CorrectBody'] {
  const given = ['wants', 'problem', 'orderNumber'].map((name) => [name, fieldOf(form, name) || undefined]);
  return Object.fromEntries(given);
}

export function MeaningFields() {
  const t = useWords().review;
  const [wants, setWants] = useState('');
  return (
    <>
      <label className="field">
        {t.wants}
        <Select name="wants" none={t.unchanged} options={t.meanings} onPick={setWants} />
      </label>
      {WITH_ANY_PROBLEM.includes(wants) && (
        <label className="field">
          {t.problem}
          <Select name="problem" none={t.unchanged} options={t.problems} />
        </label>
      )}
    </>
  );
}
