// Installs the benchmark's dependencies if need be, compiles it, and runs it on the built service.
import { execFileSync, execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const at = (file) => path.join(import.meta.dirname, file);
const changedAt = (file) => fs.statSync(at(file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
// Standard output is kept for the figures.
const here = { cwd: at('.'), stdio: ['ignore', 2, 2] };

if (changedAt('node_modules/.package-lock.json') + 1000 < changedAt('package-lock.json')) {
  execSync('npm ci --ignore-scripts --no-audit --no-fund', here);
}

// Only the files in tsconfig.json are compiled. Their imports of `../src` follow the link to what `npm run build` has made.
fs.rmSync(at('dist'), { recursive: true, force: true });
execFileSync(process.execPath, [at('../node_modules/typescript/bin/tsc'), '--noCheck', '--noResolve'], here);
fs.symlinkSync(at('../dist/src'), at('dist/src'), 'junction');

await import('./dist/bench/main.js');
