import { unlessEmpty, withEntry, type Draft } from './draft';

export const STATEMENT = 'statements.';

/** Those of the language, and those of English that it may still lack. */
export function keysOf({ studio, edit }: Draft, language: string): string[] {
  const keys = [language, 'en'].flatMap((code) => [
    ...Object.keys(edit.templates?.[code] ?? {}).filter(
      (key) => !studio.templates[code]?.some((row) => row.key === key),
    ),
    ...(studio.templates[code] ?? []).map(({ key }) => key),
  ]);
  return [...new Set(keys)];
}

export const statementsOf = (draft: Draft) =>
  keysOf(draft, 'en')
    .flatMap((key) => (key.startsWith(STATEMENT) ? key.slice(STATEMENT.length) : []))
    .toSorted();

export function templateOf(draft: Draft, language: string, key: string) {
  const { studio, edit } = draft;
  const { text: inForce = null, builtIn = null } = studio.templates[language]?.find((row) => row.key === key) ?? {};
  const changes = edit.templates?.[language];
  const text = changes?.[key] === undefined ? inForce : (changes[key] ?? builtIn);
  /** null goes back to the built-in one, or with none takes the template out. */
  function set(next: string | null) {
    const wanted = next ?? builtIn;
    const change = wanted === inForce ? undefined : wanted === builtIn ? null : wanted;
    draft.change({
      templates: unlessEmpty(withEntry(edit.templates, language, unlessEmpty(withEntry(changes, key, change)))),
    });
  }
  return { text, inForce, builtIn, set };
}
