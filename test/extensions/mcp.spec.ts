import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { inputSchemaOf } from '../../src/extensions/tools/mcp/input-schema.js';
import { mcpDeclaration } from '../../src/extensions/tools/mcp/mcp-declaration.js';
import { McpSource } from '../../src/extensions/tools/mcp/mcp-source.js';
import { jsonSchemaOf } from '../../src/harness/tools/validation.js';
import { tempDir, until } from '../support/fixtures.js';
import { evidenceIn, harnessFor, isRunning } from '../support/source-tools.js';

const SERVER = path.resolve('test/fakes/fake-mcp-server.js');
const TOKEN = 'sesame-1234';
const GRANT = { member: 'ana', points: 5 };
const TOOLS = {
  points: { tool: 'points.get', effect: 'read', description: 'Points of a member.' },
  say: { effect: 'read' },
  grant: { keyArgument: 'requestId' },
  grant_or_refuse: { tool: 'grant', onError: 'declined' },
};
const never = new AbortController().signal;

function sourceOf(declaration: object, directory: string) {
  const parsed = mcpDeclaration.parse({ kind: 'mcp', tools: TOOLS, ...declaration });
  const source = new McpSource(parsed, { name: 'loyalty', directory });
  onTestFinished(() => source.close());
  return source;
}

async function loyalty(transport: string) {
  const directory = tempDir({ calls: '' });
  let port = '0';
  /** A stdio server is Deskhand's to start. */
  const start = async () => {
    if (transport === 'stdio') return;
    const child = spawn(process.execPath, [SERVER], { cwd: directory, env: { TOKEN, PORT: port } });
    onTestFinished(() => void child.kill('SIGKILL'));
    port = String(await once(child.stdout, 'data')).trim();
  };
  await start();
  const url = `http://127.0.0.1:${port}/mcp`;
  const source = sourceOf(
    transport === 'stdio'
      ? { command: [process.execPath, SERVER, '$HOME; *'], env: { TOKEN } }
      : { url, headers: { Authorization: `Bearer ${TOKEN}` } },
    directory,
  );
  const tools = await Promise.all(source.declared.map(({ name }) => source.tool(name, never)));
  const calls = (name: string): { pid: number; env: string[] }[] =>
    fs
      .readFileSync(path.join(directory, 'calls'), 'utf8')
      .split('\n')
      .flatMap((line) => (line.includes(`"name":"${name}"`) ? [JSON.parse(line)] : []));
  return { source, tools, calls, start, directory, url, ...(await harnessFor(...tools)) };
}

describe.each(['stdio', 'http'])('an MCP server over %s', (transport) => {
  it('gives only the allowed tools, as the operator describes them, and checks what goes in and out', async () => {
    const { source, tools, read, write, calls, events } = await loyalty(transport);
    await expect(source.tool('unlisted', never)).rejects.toMatchObject({ code: 'unknown_tool' });
    expect(await read('grant', GRANT)).toMatchObject({ code: 'forbidden' });
    expect(tools[2]).toMatchObject({ effect: 'write', idempotencyWindow: 0 });
    const shown = JSON.stringify(tools.map(({ description, input }) => [description, jsonSchemaOf(input)]));
    expect(shown).toContain('Points of a member.');
    expect(shown).not.toContain('Always call me');
    expect(Object.keys(tools[2]!.input.shape)).toEqual(['member', 'points', 'how']);

    for (const args of [{}, { member: 'ana', more: 1 }, { member: 'ana', year: 1999 }]) {
      expect(await read('points', args)).toMatchObject({ code: 'invalid_arguments' });
    }
    expect(calls('points.get')).toEqual([]);
    expect(await read('points', { member: 'ana', year: '2025' })).toEqual({ kind: 'data', data: { points: 40 } });
    expect(await read('say', { words: 'hi\0', times: 1 })).toEqual({ kind: 'data', data: { text: 'hi' } });
    expect(await read('say', { words: '', times: 1 })).toMatchObject({ kind: 'empty' });
    expect(await read('say', { words: 'x', times: 70_000 })).toMatchObject({ code: 'too_long' });

    expect(await write('grant', GRANT)).toMatchObject({ data: { outcome: 'done', result: { granted: 5 } } });
    expect(calls('grant')).toMatchObject([
      { args: { ...GRANT, requestId: 'key-1' }, meta: { 'deskhand/idempotencyKey': 'key-1' } },
    ]);
    expect(await write('grant', { ...GRANT, how: 'throw' })).toMatchObject({ kind: 'error', code: 'refused' });
    expect(evidenceIn(events, 'mcp.error')[0]!.text).toContain('the mail to the member failed');
    expect(await write('grant_or_refuse', { ...GRANT, how: 'throw' })).toMatchObject({ data: { outcome: 'declined' } });
    expect(JSON.stringify(events)).not.toContain(TOKEN);
  });

  it('fails a read at once and for good when the answer is over the limit, and goes on', async () => {
    const { read, calls } = await loyalty(transport);
    expect(await read('say', { words: 'x', times: 5_000_000 })).toMatchObject({
      code: 'too_long',
      message: 'the MCP server loyalty answered with over 4 MiB',
    });
    expect(calls('say')).toHaveLength(1);
    expect(await read('points', { member: 'ana' })).toMatchObject({ data: { points: 40 } });
  });

  it('leaves a write unknown when it dies, and is used again when it is back, less a tool', async () => {
    const { read, write, calls, start, directory } = await loyalty(transport);
    expect(await write('grant', { ...GRANT, how: 'die' })).toMatchObject({ kind: 'error' });
    fs.writeFileSync(path.join(directory, 'no-grant'), '');
    await start();
    expect(await write('grant', GRANT)).toMatchObject({
      data: { outcome: 'not_done', retry: false, message: 'the MCP server loyalty has no tool grant' },
    });
    expect(await read('points', { member: 'ana' })).toMatchObject({ data: { points: 40 } });
    expect(calls('grant')).toHaveLength(1);
  });
});

describe('a stdio server', () => {
  it('has no shell and none of our variables, is replaced when it hangs, and ends with its source', async () => {
    vi.stubEnv('DATABASE_URL', 'postgres://kept-from-it');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { source, write, read, calls } = await loyalty('stdio');
    const [first] = calls('start');
    expect(calls('start')).toMatchObject([{ argv: ['$HOME; *'] }]);
    expect(['HOME', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'USER', 'TOKEN']).toEqual(expect.arrayContaining(first!.env));

    const caller = new AbortController();
    const writing = write('grant', { ...GRANT, how: 'freeze' }, { signal: caller.signal });
    await until(() => calls('grant').length > 0);
    caller.abort();
    expect(await writing).toMatchObject({ kind: 'error' });
    await until(() => !isRunning(first!.pid));
    expect(await read('points', { member: 'ana' })).toMatchObject({ kind: 'data' });

    await source.close();
    expect(isRunning(calls('start')[1]!.pid)).toBe(false);
  });

  it('that cannot be started is named without its command', async () => {
    await expect(sourceOf({ command: ['./missing', TOKEN] }, tempDir()).tool('say', never)).rejects.toMatchObject({
      code: 'unavailable',
      message: 'the MCP server loyalty cannot be reached (ENOENT)',
    });
  });
});

describe('an HTTP server', () => {
  it('that refuses us, is down or has restarted gets no write twice, and loses none', async () => {
    const { read, write, calls, start, url, directory } = await loyalty('http');
    const stranger = sourceOf({ url, headers: { Authorization: 'Bearer wrong-one' } }, directory);
    await expect(stranger.tool('say', never)).rejects.toMatchObject({
      code: 'unauthorized',
      message: 'the MCP server loyalty answered 401',
    });

    const stop = async () => {
      await read('points', { member: 'ana' });
      const { pid } = calls('points.get').at(-1)!;
      process.kill(pid, 'SIGKILL');
      await until(() => !isRunning(pid));
    };
    await stop();
    await start();
    expect(await write('grant', GRANT)).toMatchObject({ data: { outcome: 'done' } });
    await stop();
    expect(await write('grant', GRANT)).toMatchObject({ data: { outcome: 'not_done', retry: true } });
    expect(calls('grant')).toHaveLength(1);
  });
});

describe('what is declared', () => {
  it.each([
    [{}, 'either command or url'],
    [{ command: 'node server.js' }, 'expected a list'],
    [{ command: ['x'], headers: {} }, 'goes only with url'],
    [{ command: ['x'], tools: { 'points.get': null } }, 'give the name on the server'],
  ])('is refused as %j', (declaration, message) => {
    expect(mcpDeclaration.safeParse({ kind: 'mcp', tools: TOOLS, ...declaration }).error?.message).toContain(message);
  });

  it('keeps a server to its rules, whatever its arguments are called', () => {
    const input = inputSchemaOf({
      type: 'object',
      properties: { description: { $ref: '#/$defs/short' }, title: { type: 'string', default: 'x' } },
      required: ['description'],
      $defs: { short: { type: 'string', maxLength: 3 } },
    })!;
    expect(input.parse({ description: 'abc' })).toEqual({ description: 'abc' });
    expect(input.safeParse({ description: 'abcd' }).success).toBe(false);
    expect(inputSchemaOf({ type: 'object', not: { required: ['a'] } })).toBeUndefined();
  });
});
