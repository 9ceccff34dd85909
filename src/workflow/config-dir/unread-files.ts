import fs from 'node:fs';
import path from 'node:path';
import { builtInFiles, releaseFilesIn } from './release-files.js';

export const LAYOUT = 'policy.yaml, workflows/NAME.yaml, templates/NAME.yaml, tools/NAME.yaml or prompts/NAME.md';
const MEANT_FOR_RELEASE = /^(policy\.[^/]+|(workflows?|templates?|tools?)\/[^/]+\.ya?ml|prompts?\/[^/]+\.(md|txt))$/i;

/** A sentence for each file that seems meant for a release, and that its name or its place keeps out of it. */
export function unreadFiles(dir: string): string[] {
  const [read, builtIn] = [releaseFilesIn(dir), builtInFiles()];
  const misnamed = fs
    .readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(path.sep, '/'))
    .filter((name) => MEANT_FOR_RELEASE.test(name) && /\.(ya?ml|md|txt)$/i.test(name))
    .filter((name) => !/(^|\/)\./.test(name) && !(name in read))
    .map((name) => `${path.join(dir, name)} would not be read: name it ${LAYOUT}.`);
  const loose = fs.readdirSync(dir).flatMap((name) => {
    const place = ['workflows', 'templates', 'prompts']
      .map((folder) => `${folder}/${name}`)
      .find((file) => file in builtIn);
    if (!place) return [];
    return `${path.join(dir, name)} would not be read: move it to ${path.join(dir, place)}, or give the folder above.`;
  });
  return [...misnamed, ...loose];
}

/** A sentence for each file that an earlier version read. It does no harm where it is. */
export function retiredFiles(dir: string): string[] {
  const file = path.join(dir, 'prompts', 'triage.md');
  return fs.existsSync(file) ? [`${file} is no longer read: the model's reader uses prompts/understand.md.`] : [];
}
