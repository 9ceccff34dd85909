import { parse } from 'yaml';
import type { Release } from '../../graph/node.js';
import { isRecord } from '../../platform/json.js';
import { BENEATH } from '../../platform/settings/overlay.js';
import { builtInFiles } from '../../workflow/config-dir/release-files.js';

export type Files = Release['files'];

/** A file of a release, as the shop's own text, if it has any, and the built-in text beneath it. */
export function textsOf(files: Files, name: string): { own?: string; builtIn: string } {
  const builtIn = files[BENEATH + name] ?? builtInFiles()[name] ?? '';
  return { own: files[name] === builtIn ? undefined : files[name], builtIn };
}

/** With `own` laid over the built-in file; with none, that file is back in force. */
export function withOwn(files: Files, name: string, own: string | undefined): Files {
  const { builtIn } = textsOf(files, name);
  const { [BENEATH + name]: _beneath, ...rest } = files;
  return own === undefined ? { ...rest, [name]: builtIn } : { ...rest, [name]: own, [BENEATH + name]: builtIn };
}

export const recordIn = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const contentOf = (text = ''): Record<string, unknown> => recordIn(parse(text));

/** A long sentence stays on its line, and no value becomes an alias of another. */
export const AS_TYPED = { lineWidth: 0, aliasDuplicateObjects: false };
