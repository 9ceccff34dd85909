import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { inject, onTestFinished, vi } from 'vitest';
import { serveJson, type Answer, type Call } from '../../src/demo/json-server.js';
import { query, reachableDir, TEMPLATE, urlOf } from './postgres.js';

/** Everything here lasts for one test. */
export async function freshDatabase(template = TEMPLATE): Promise<string> {
  const server = inject('postgresUrl');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(server, `create database ${name} template ${template}`);
  onTestFinished(async () => {
    await query(server, `drop database ${name} with (force)`);
  });
  return urlOf(server, name);
}

export function tempDir(files: Record<string, string | Buffer> = {}): string {
  const dir = reachableDir();
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  }
  return dir;
}

export async function listen(handle: (call: Call) => Answer | Promise<Answer>): Promise<string> {
  const server = await serveJson(handle);
  onTestFinished(() => server.close());
  return server.url;
}

/** Polls until `probe` gives something truthy. The limit only keeps a broken test from hanging. */
export function until<T>(probe: () => T | Promise<T>) {
  return vi.waitUntil(probe, { timeout: 45_000, interval: 20 });
}

/** Holds whoever awaits `passed` until `open` is called. */
export class Gate {
  arrivals = 0;
  open!: () => void;
  private readonly opened = new Promise<void>((resolve) => (this.open = resolve));

  passed(): Promise<void> {
    this.arrivals++;
    return this.opened;
  }

  reached(times = 1) {
    return until(() => this.arrivals >= times);
  }
}
