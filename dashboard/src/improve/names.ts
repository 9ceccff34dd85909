import { labelOf, useWords } from '../i18n/words';
import { usePreferences } from '../preferences';
import { languageName, ruleName } from '../sentences/names';
import { useSay } from '../sentences/use-say';
import type { Mistake } from './draft';
import { STATEMENT } from './template-list';

/** Rules, templates and mistakes in the reader's words. The shop's own go by the names that it gave them. */
export function useNames() {
  const words = useWords();
  const t = words.improve;
  const [{ language }] = usePreferences();
  const say = useSay();
  const statement = (name: string) => labelOf(t.statements, name);
  return {
    statement,
    rule: (id: string) => ruleName(id, words),
    language: (code: string) => languageName(code, language),
    key: (key: string) => (key.startsWith(STATEMENT) ? statement(key.slice(STATEMENT.length)) : labelOf(t.frame, key)),
    mistake: ({ code, value = '', message }: Mistake): string => {
      if (!code) return say(message);
      const named = { no_template: statement, unsaid: statement, left_out: () => languageName(value, language) };
      const name = code in named ? named[code as keyof typeof named](value) : value;
      return t.mistakes[code].replace('…', () => name);
    },
  };
}
