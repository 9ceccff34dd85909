import fs from 'node:fs';
import path from 'node:path';
import type { Release } from '../../graph/node.js';
import { Releases } from '../../graph/releases.js';
import { outlinesOf, type Outline } from '../../graph/run-history.js';
import { isGraph, type Graph } from '../../graph/workflow.js';
import { Workflows } from '../../graph/workflows.js';
import { SetupError } from '../../platform/setup-error.js';
import { builtInFiles, loadConfigDir, releaseFilesIn } from '../../settings.js';
import { WORKFLOW } from '../../tickets/conversation.js';
import { openUnconnected } from '../app/unconnected.js';

const LAYOUT = 'policy.yaml, workflows/NAME.yaml, templates/NAME.yaml, tools/NAME.yaml or prompts/NAME.md';
const MEANT_FOR_RELEASE = /^(policy\.[^/]+|(workflows?|templates?|tools?)\/[^/]+\.ya?ml|prompts?\/[^/]+\.(md|txt))$/i;

export interface CheckedFolder {
  readonly release: Release;
  /** The files that differ from the built-in ones. */
  readonly own: readonly string[];
  readonly outlines: readonly Outline[];
}

/** The release that a folder makes when it is laid over the built-in files. Throws every mistake, by its real path. */
export async function checkFolder(given?: string): Promise<CheckedFolder> {
  const dir = given ?? loadConfigDir(process.env);
  const [builtIn, found] = [builtInFiles(), dir === undefined ? {} : filesIn(dir, given !== undefined)];
  const located = (problem: string) =>
    dir && Object.keys(found).some((name) => problem.startsWith(name)) ? path.join(dir, path.sep) + problem : problem;

  const app = await openUnconnected(process.env);
  try {
    const release = app.get(Releases).checked({ ...builtIn, ...found });
    const graph = app.get(Workflows).graph(WORKFLOW, release);
    const own = Object.keys(found).filter((name) => found[name] !== builtIn[name]);
    const unused = own.filter((name) => name.startsWith('workflows/') && !filesOf(graph).includes(name));
    if (unused.length > 0) throw new SetupError(...unused.map((name) => `${name}:1: no node leads to this graph`));
    return { release, own, outlines: outlinesOf(graph) };
  } catch (error) {
    throw error instanceof SetupError ? new SetupError(...error.message.split('\n').map(located)) : error;
  } finally {
    await app.close();
  }
}

/** A file that would be passed over in silence is refused, or a release could go out without it. */
function filesIn(dir: string, mustHoldSome: boolean): Record<string, string> {
  if (!fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory()) throw new SetupError(`There is no folder ${dir}.`);
  const files = releaseFilesIn(dir);
  const misnamed = fs
    .readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(path.sep, '/'))
    .filter(
      (name) =>
        MEANT_FOR_RELEASE.test(name) && /\.(ya?ml|md|txt)$/i.test(name) && !/(^|\/)\./.test(name) && !(name in files),
    );
  if (misnamed.length > 0) {
    throw new SetupError(...misnamed.map((name) => `${path.join(dir, name)} would not be read: name it ${LAYOUT}.`));
  }
  const builtIn = builtInFiles();
  const loose = fs.readdirSync(dir).flatMap((name) => {
    const place = ['workflows', 'templates', 'prompts']
      .map((each) => `${each}/${name}`)
      .find((each) => each in builtIn);
    return place ? [`${path.join(dir, name)} would not be read: move it to ${path.join(dir, place)}.`] : [];
  });
  if (loose.length > 0) throw new SetupError(...loose, 'Or give the folder above: it must be laid out like config/.');
  if (mustHoldSome && Object.keys(files).length === 0) {
    throw new SetupError(`${dir} holds no ${LAYOUT}. Give the folder that has workflows/ in it.`);
  }
  return files;
}

const filesOf = (graph: Graph): string[] => [
  `workflows/${graph.name}.yaml`,
  ...[...graph.nodes.values()].flatMap(({ body }) => (isGraph(body) ? filesOf(body) : [])),
];
