import fs from 'node:fs';
import path from 'node:path';
import type { Release } from '../../graph/node.js';
import { Releases } from '../../graph/releases.js';
import { outlinesOf, type Outline } from '../../graph/run-history.js';
import { isGraph, type Graph } from '../../graph/workflow.js';
import { Workflows } from '../../graph/workflows.js';
import { SetupError } from '../../platform/setup-error.js';
import { loadConfigDir, loadPlugins } from '../../settings.js';
import { WORKFLOW } from '../../tickets/conversation.js';
import { blanksIn, remarksOn } from '../../workflow/check-release.js';
import { builtInFiles, overBuiltIn, releaseFilesIn } from '../../workflow/config-dir/release-files.js';
import { LAYOUT, retiredFiles, unreadFiles } from '../../workflow/config-dir/unread-files.js';
import { openUnconnected } from '../app/unconnected.js';

export interface CheckedFolder {
  readonly release: Release;
  /** The files that differ from the built-in ones. */
  readonly own: readonly string[];
  /** What may not have been meant. */
  readonly remarks: readonly string[];
  readonly outlines: readonly Outline[];
}

/** The release that a folder makes when it is laid over the built-in files. Throws every mistake, by its real path. */
export async function checkFolder(given?: string): Promise<CheckedFolder> {
  const dir = given ?? loadConfigDir(process.env);
  const [builtIn, found] = [builtInFiles(), dir === undefined ? {} : filesIn(dir, given !== undefined)];
  const located = (problem: string) =>
    dir && Object.keys(found).some((name) => problem.startsWith(name)) ? path.join(dir, path.sep) + problem : problem;

  const app = await openUnconnected(await loadPlugins(process.env));
  try {
    const release = app.get(Releases).checked(overBuiltIn(found));
    const graph = app.get(Workflows).graph(WORKFLOW, release);
    const own = Object.keys(found).filter((name) => found[name] !== builtIn[name]);
    const unused = own.filter((name) => name.startsWith('workflows/') && !filesOf(graph).includes(name));
    const problems = [...unused.map((name) => `${name}:1: no node leads to this graph`), ...blanksIn(release)];
    if (problems.length > 0) throw new SetupError(...problems);
    const remarks = [...remarksOn(release).map(located), ...(dir === undefined ? [] : retiredFiles(dir))];
    return { release, own, remarks, outlines: outlinesOf(graph) };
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
  const unread = unreadFiles(dir);
  if (unread.length > 0) throw new SetupError(...unread);
  if (mustHoldSome && Object.keys(files).length === 0) {
    throw new SetupError(`${dir} holds no ${LAYOUT}. Give the folder that has workflows/ in it.`);
  }
  return files;
}

const filesOf = (graph: Graph): string[] => [
  `workflows/${graph.name}.yaml`,
  ...[...graph.nodes.values()].flatMap(({ body }) => (isGraph(body) ? filesOf(body) : [])),
];
