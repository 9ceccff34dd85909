import { stringify } from 'yaml';
import { LANGUAGES } from '../../languages/languages.js';
import { digest } from '../../platform/json.js';
import type { Edit, Mistake } from './edit.js';
import { AS_TYPED, contentOf, recordIn, textsOf, withOwn, type Files } from './layers.js';

const STATEMENT = 'statements.';
const fileOf = (language: string) => `templates/${language}.yaml`;

export const languagesIn = (files: Files): string[] => [...LANGUAGES.keys()].filter((code) => fileOf(code) in files);

/** A file's texts by their keys: `greeting`, `statements.refund`. */
function keyed(text: string | undefined): Map<string, string> {
  const { statements, ...frame } = contentOf(text);
  const said = Object.entries(recordIn(statements)).map(([name, value]) => [STATEMENT + name, value] as const);
  return new Map([...Object.entries(frame), ...said].map(([key, value]) => [key, String(value)]));
}

export function templatesOf(files: Files, language: string) {
  const texts = textsOf(files, fileOf(language));
  const builtIn = keyed(texts.builtIn);
  const all = new Map([...builtIn, ...keyed(texts.own)]);
  return [...all].map(([key, text]) => ({ key, text, builtIn: builtIn.get(key) ?? null }));
}

export function withTemplateEdit(files: Files, { templates = {} }: Edit, complain: (mistake: Mistake) => void): Files {
  return Object.entries(templates).reduce((result, [language, changes]) => {
    if (languagesIn(files).includes(language)) return withChanges(result, fileOf(language), changes);
    complain({ field: `templates.${language}`, message: `there are no templates in the language ${language}` });
    return result;
  }, files);
}

function withChanges(files: Files, name: string, changes: Readonly<Record<string, string | null>>): Files {
  const before = [...keyed(textsOf(files, name).own)];
  const own = [...new Map([...before, ...Object.entries(changes)])].filter(([, text]) => text !== null);
  if (digest(own) === digest(before)) return files;
  const said = own.filter(([key]) => key.startsWith(STATEMENT));
  const content = {
    ...Object.fromEntries(own.filter((entry) => !said.includes(entry))),
    ...(said.length > 0 && {
      statements: Object.fromEntries(said.map(([key, text]) => [key.slice(STATEMENT.length), text])),
    }),
  };
  return withOwn(files, name, own.length > 0 ? stringify(content, AS_TYPED) : undefined);
}
