import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { isRecord } from '../../platform/json.js';

const CONDITIONS = ['node', 'import', 'default'];
const PACKAGE = /^((?:@[^/]+\/)?[^/]+)(.*)$/;

/** The file that `import(module)` would load if the settings file were a module. Throws if there is none. */
export function entryPoint(module: string, settingsFile: string): string {
  const from = path.resolve(settingsFile);
  const isPath = /^\.\.?[/\\]/.test(module) || path.isAbsolute(module);
  const file = isPath ? path.resolve(path.dirname(from), module) : inPackage(module, from);
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`there is no file ${file}`);
  return file;
}

/** Node resolves from another file's place only for `require`, which does not see what is exported for `import`. */
function inPackage(module: string, from: string): string {
  const require = createRequire(from);
  const [, name = module, subpath = ''] = PACKAGE.exec(module) ?? [];
  const manifest = (require.resolve.paths(name) ?? [])
    .map((dir) => path.join(dir, name, 'package.json'))
    .find((file) => fs.existsSync(file));
  if (!manifest) {
    throw new Error(`no package ${name} is installed in ${path.dirname(from)}. A file's path begins with ./`);
  }
  const { exports } = require(manifest) as { exports?: unknown };
  const bySubpath = isRecord(exports) && Object.keys(exports)[0]?.startsWith('.') ? exports : { '.': exports };
  const target = forImport(bySubpath[`.${subpath}`]);
  if (target) return path.join(path.dirname(manifest), target);
  try {
    return require.resolve(module);
  } catch {
    throw new Error(`${manifest} names no entry point that exists for ${module}`);
  }
}

function forImport(target: unknown): string | undefined {
  if (typeof target === 'string') return target;
  const meant = isRecord(target) ? Object.entries(target).filter(([condition]) => CONDITIONS.includes(condition)) : [];
  return meant.map(([, nested]) => forImport(nested)).find(Boolean);
}
