import fs from 'node:fs';
import path from 'node:path';
import { readTextFile } from '../platform/settings/settings-file.js';
import type { Language } from './language.js';

const HERE = import.meta.dirname;
const EXTENSION = path.extname(import.meta.url);

const codes = fs.readdirSync(HERE).filter((name) => /^[a-z]{2,3}$/.test(name));
const load = async (code: string) => {
  const folder = (await import(/* @vite-ignore */ `./${code}/index${EXTENSION}`)) as { default: Language };
  return [code, folder.default] as const;
};

/** By BCP 47 code. Each folder here is one. */
export const LANGUAGES: ReadonlyMap<string, Language> = new Map(await Promise.all(codes.map(load)));

/** Whether the rules read it. */
export const isRead = (code: string): boolean => LANGUAGES.get(code)?.cues !== undefined;

/** As files of a release. Those of English and Chinese are in `config/`, for shops to copy. */
export function templatesOfLanguages(): Record<string, string> {
  const files = codes.map((code) => [`templates/${code}.yaml`, path.join(HERE, code, 'templates.yaml')] as const);
  return Object.fromEntries(
    files.filter(([, file]) => fs.existsSync(file)).map(([name, file]) => [name, readTextFile(file)]),
  );
}
