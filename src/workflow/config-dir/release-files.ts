import fs from 'node:fs';
import path from 'node:path';
import { templatesOfLanguages } from '../../languages/languages.js';
import { PACKAGE_ROOT } from '../../platform/package-root.js';
import { readTextFile } from '../../platform/settings/settings-file.js';
import { SetupError } from '../../platform/setup-error.js';

const CONFIG = path.join(PACKAGE_ROOT, 'config');
const RELEASE_FILE = /^(policy\.yaml|(workflows|templates|tools)\/[^/.]+\.yaml|prompts\/[^/.]+\.md)$/;

/** The workflows, policy, templates and prompts in `config/`, with those of the same name in `configDir` in their place. */
export function releaseFiles({ configDir }: { configDir?: string }): Record<string, string> {
  if (configDir && !fs.existsSync(configDir)) throw new SetupError(`configDir: there is no folder ${configDir}`);
  return { ...builtInFiles(), ...(configDir && releaseFilesIn(configDir)) };
}

export const builtInFiles = (): Record<string, string> => ({ ...releaseFilesIn(CONFIG), ...templatesOfLanguages() });

export function releaseFilesIn(dir: string): Record<string, string> {
  const names = fs
    .readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(path.sep, '/'))
    .filter((name) => RELEASE_FILE.test(name));
  return Object.fromEntries(names.map((name) => [name, readTextFile(path.join(dir, name))]));
}
