import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

const SCRIPT = path.resolve(import.meta.dirname, '../scripts/check-imports.mjs');

/** Checks a project whose files each import a type from the listed others. */
function check(files: Record<string, string[]>) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'deskhand-imports-'));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const file of new Set(Object.entries(files).flat(2))) {
    const folder = path.dirname(file);
    const imports = (files[file] ?? []).map(
      (target, index) => `import type { T as T${index} } from './${path.posix.relative(folder, target)}.js';\n`,
    );
    fs.mkdirSync(path.join(cwd, folder), { recursive: true });
    fs.writeFileSync(path.join(cwd, `${file}.ts`), `${imports.join('')}export type T = 1;\n`);
  }
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, 'src'], { cwd, encoding: 'utf8' });
  return { status, faults: stderr.split('\n').filter((line) => /^\S/.test(line)) };
}

it('passes imports that go one way, whatever a spec imports', () => {
  const files = {
    'src/main': ['src/cli/serve'],
    'src/cli/serve': ['src/settings', 'src/features/a/one'],
    'src/features/a/one': ['src/features/a/two', 'src/workflow/module'],
    'src/workflow/module': ['src/workflow/reply/draft'],
    'src/workflow/reply/draft': ['src/workflow/state', 'src/platform/text'],
    'src/platform/text.spec': ['src/workflow/state'],
  };
  expect(check(files)).toEqual({ status: 0, faults: [] });
});

it('fails on a cycle at any depth, even where no file reaches itself', () => {
  const files = {
    'src/graph/x/a/deep/one': ['src/graph/x/b/one'],
    'src/graph/x/b/two': ['src/graph/x/c/one'],
    'src/graph/x/c/two': ['src/graph/x/a/two'],
    'src/loop/child/one': ['src/loop/parent'],
    'src/loop/parent': ['src/loop/child/two'],
    'src/platform/one': ['src/platform/two'],
    'src/platform/two': ['src/platform/one'],
  };
  expect(check(files)).toEqual({
    status: 1,
    faults: [
      'cycle: src/graph/x/a → src/graph/x/b → src/graph/x/c → src/graph/x/a',
      'cycle: src/loop/child → src/loop/parent.ts → src/loop/child',
      'cycle: src/platform/one.ts → src/platform/two.ts → src/platform/one.ts',
    ],
  });
});

it('fails on an import upwards, between features, past a port or from a folder with no layer', () => {
  const { status, faults } = check({
    'src/orders/order': ['src/tickets/ticket'],
    'src/features/a/one': ['src/features/b/one'],
    'src/inbox/inbox': ['src/connectors/helpdesks/zendesk/api'],
    'src/stray/one': ['src/platform/text'],
  });
  expect(status).toBe(1);
  expect(faults.map((fault) => fault.split(':')[0]!).toSorted()).toEqual([
    'connectors-only-through-their-ports',
    'every-folder-has-a-layer',
    'no-feature-imports-another',
    'orders-imports-only-downwards',
  ]);
});
