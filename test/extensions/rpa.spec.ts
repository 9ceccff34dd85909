import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { rpaDeclaration } from '../../src/extensions/tools/rpa/rpa-declaration.js';
import { RpaSource } from '../../src/extensions/tools/rpa/rpa-source.js';
import { tempDir, until } from '../support/fixtures.js';
import { evidenceIn, harnessFor, isRunning } from '../support/source-tools.js';

const PNG = Buffer.from('89504e470d0a1a0a0000', 'hex');
const SAY = 'say() { echo "$DESKHAND_MARK $1"; }\n';
/** Leaves a child of its own behind, and says where both are. */
const HANG = `say '{"step":"Signed in","screenshot":"shot.png"}'; echo waiting; sleep 300 & echo $$ $! $TMPDIR > at; wait`;

async function scripts(bodies: Record<string, string>, options: object = {}) {
  const files = Object.fromEntries(Object.entries(bodies).map(([name, body]) => [`${name}.sh`, SAY + body]));
  const directory = tempDir({ ...files, 'shot.png': PNG, 'page.svg': '<svg/>' });
  const tools = Object.keys(bodies).map((name) => {
    const declaration = rpaDeclaration.parse({ kind: 'rpa', command: ['sh', `${name}.sh`], ...options });
    const source = new RpaSource(declaration, { name, directory });
    onTestFinished(() => source.close());
    return source.tool();
  });
  const file = (name: string) => {
    const at = path.join(directory, name);
    return fs.existsSync(at) ? fs.readFileSync(at, 'utf8') : '';
  };
  const nothingIsLeft = () => {
    const [script, child, scratch] = file('at').trim().split(' ');
    return !isRunning(Number(script)) && !isRunning(Number(child)) && !fs.existsSync(scratch!);
  };
  return { file, nothingIsLeft, ...(await harnessFor(...(await Promise.all(tools)))) };
}

describe('a script as a tool', () => {
  it('gets JSON and few variables, and leaves its steps, screenshots and log with no secret', async () => {
    vi.stubEnv('DATABASE_URL', 'postgres://kept-from-it');
    onTestFinished(() => void vi.unstubAllEnvs());
    const body = `cat > input; env > env; echo "as $PASSWORD" >&2; printf 'no line end'
      say '{"step":"Signed in with p&ss word","screenshot":"shot.png"}'
      say '{"step":"Saved","screenshot":"page.svg"}'
      echo '?pw=p%26ss+word'; seq 20000
      say '{"outcome":"done","result":{"id":7,"site":"old-erp","echo":"p&ss word"}}'`;
    const { write, events, file } = await scripts({ book: body }, { env: { PASSWORD: 'p&ss word', SITE: 'old-erp' } });
    const args = { note: 'it\'s "5" $HOME\n' };

    expect(await write('book', args)).toEqual({
      kind: 'data',
      data: { outcome: 'done', result: { id: 7, site: 'old-erp', echo: '[PASSWORD]' } },
    });
    expect(JSON.parse(file('input'))).toEqual({ args, key: 'key-1' });
    expect(file('env')).not.toMatch(/DATABASE_URL|VITEST/);
    expect(evidenceIn(events, 'rpa.step')).toEqual([
      { text: 'Signed in with [PASSWORD]', image: { type: 'image/png', base64: PNG.toString('base64') } },
      { text: 'Saved' },
    ]);
    const log = evidenceIn(events, 'rpa.ended')[0]!.text;
    for (const part of ['no line end', 'neither PNG nor JPEG', '?pw=[PASSWORD]', 'left out', '\n20000']) {
      expect(log).toContain(part);
    }
    expect(log.length).toBeLessThan(33_000);
    expect(JSON.stringify(events)).not.toContain('p&ss');
    expect(JSON.stringify(events.map(({ data }) => data))).not.toContain('Signed in');
  });

  it('is done, declined or not done only when it says so', async () => {
    const cases: Record<string, [body: string, outcome: string]> = {
      plain: ['echo fine', 'unknown'],
      plain_failure: ['exit 3', 'unknown'],
      declined: [`say '{"outcome":"declined","message":"closed"}'; exit 1`, 'declined'],
      not_done: [`say '{"outcome":"not_done"}'`, 'not_done'],
      done_then_crash: [`say '{"outcome":"done"}'; kill -9 $$`, 'done'],
      not_done_then_crash: [`say '{"outcome":"not_done"}'; kill -9 $$`, 'unknown'],
      misspelt: [`say '{"outcome":"declind"}'`, 'unknown'],
      two_minds: [`say '{"outcome":"not_done"}'; say '{"outcome":"done"}'`, 'unknown'],
      unmarked: [`echo '{"outcome":"done"}'; exit 1`, 'unknown'],
    };
    const { write } = await scripts(Object.fromEntries(Object.entries(cases).map(([name, [body]]) => [name, body])));
    for (const [name, [, outcome]] of Object.entries(cases)) {
      const answer = await write(name, {});
      expect(answer.kind === 'error' ? 'unknown' : answer.data.outcome, name).toBe(outcome);
    }
    const missing = await scripts({ gone: '' }, { command: ['./gone'] });
    expect(await missing.write('gone', {})).toMatchObject({
      data: { outcome: 'not_done', retry: false, message: 'the script gone could not be started (ENOENT)' },
    });
  });

  it.each([false, true])('is tried again only if idempotent (%s)', async (idempotent) => {
    const reading = await scripts({ look: 'echo >> tries; exit 1' }, { effect: 'read', idempotent });
    expect(await reading.read('look', {})).toMatchObject({ code: 'unavailable' });
    expect(reading.file('tries')).toHaveLength(idempotent ? 4 : 1);
    const writing = await scripts({ book: `say '{"outcome":"not_done"}'` }, { idempotent });
    expect(await writing.write('book', {})).toMatchObject({ data: { retry: idempotent } });
  });

  it('answers a read with what it prints, one at a time', async () => {
    const body = `mkdir alone || exit 1; sleep 0.1; rmdir alone; echo '{"stock": 3}'`;
    const { read } = await scripts({ look: body }, { effect: 'read' });
    const stock = { kind: 'data', data: { stock: 3 } };
    expect(await Promise.all([read('look', {}), read('look', {})])).toEqual([stock, stock]);
  });

  it('is killed with its children at its deadline, and its evidence is kept', async () => {
    const { write, events, nothingIsLeft } = await scripts({ hang: HANG }, { timeout: '3s' });
    expect(await write('hang', {})).toMatchObject({ message: 'the script hang was killed by its deadline' });
    expect(evidenceIn(events, 'rpa.step')).toMatchObject([{ text: 'Signed in', image: { type: 'image/png' } }]);
    expect(evidenceIn(events, 'rpa.ended')[0]!.text).toContain('waiting');
    await until(nothingIsLeft);
  });

  it('turns a second write away while it runs, and is killed when its call ends', async () => {
    const { write, events, file, nothingIsLeft } = await scripts({ hang: HANG });
    const caller = new AbortController();
    const first = write('hang', {}, { signal: caller.signal });
    await until(() => file('at'));
    expect(await write('hang', {})).toMatchObject({ data: { outcome: 'not_done', retry: true } });
    caller.abort();
    expect(await first).toMatchObject({ code: 'cancelled' });
    expect(evidenceIn(events, 'rpa.ended')).toHaveLength(1);
    await until(nothingIsLeft);
  });
});
