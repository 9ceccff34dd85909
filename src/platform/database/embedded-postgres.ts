import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { SetupError } from '../setup-error.js';
import { messageOf } from '../text.js';
import { APPLICATION_NAME } from './migrate.js';
import { findPrograms, machineFolders, publishFolder } from './postgres-programs.js';
import { AS_SERVER, IS_ROOT, NOBODY } from './server-user.js';

const START_MS = 60_000;
/** Not the service's own name, by which a migration knows that an older process runs. */
const PRESENCE = 'deskhand present';

export function defaultDataDir(): string {
  return IS_ROOT ? '/var/lib/deskhand' : path.join(homedir(), '.local', 'share', 'deskhand');
}

/** A PostgreSQL server on loopback, with its files in a folder. Processes that open the same folder share it. */
export class EmbeddedPostgres {
  private readonly cluster: string;
  private readonly handedOn: string;
  private port = 0;
  private owned = false;
  /** Shows other processes that the server is in use, from before our pools connect until after they have closed. */
  private presence?: pg.Client;
  private watching?: { stop: AbortController; done: Promise<void> };

  private constructor(
    private readonly dataDir: string,
    private readonly folders: string[],
  ) {
    this.cluster = path.join(dataDir, 'postgres');
    this.handedOn = path.join(dataDir, 'stop-when-unused');
  }

  /** Attaches to the folder's server, creating and starting it if need be. */
  static async open(dataDir: string, folders = machineFolders()): Promise<EmbeddedPostgres> {
    const server = new EmbeddedPostgres(path.resolve(dataDir), folders);
    try {
      if (!fs.existsSync(server.cluster)) await server.create();
      await server.ensureRunning();
    } catch (error) {
      throw error instanceof SetupError
        ? error
        : new SetupError(`Cannot use ${server.dataDir} for data: ${messageOf(error)}`);
    }
    return server;
  }

  /** What the folder holds, if it has a database: its version, and its address while it runs. Nothing is started. */
  static peek(dataDir: string): { major: number; url?: string } | undefined {
    const server = new EmbeddedPostgres(path.resolve(dataDir), []);
    if (!fs.existsSync(server.cluster)) return undefined;
    const lock = server.lockFile();
    server.port = lock?.port ?? 0;
    return { major: server.major, url: server.port && isAlive(lock?.pid) ? server.url : undefined };
  }

  private get major(): number {
    return Number(fs.readFileSync(path.join(this.cluster, 'PG_VERSION'), 'utf8'));
  }

  get url(): string {
    const password = fs.readFileSync(path.join(this.cluster, 'password'), 'utf8');
    return `postgres://deskhand:${password}@127.0.0.1:${this.port}/postgres`;
  }

  /** Takes charge of the server, even one that a killed process left behind, and starts it again if it ends. */
  supervise(onError: (error: unknown) => void): void {
    this.owned = true;
    const stop = new AbortController();
    const watch = async () => {
      while (await sleep(1000, true, { signal: stop.signal }).catch(() => false)) {
        if (!isAlive(this.lockFile()?.pid)) await this.ensureRunning().catch(onError);
      }
    };
    this.watching = { stop, done: watch() };
  }

  /** Stops the server if it is ours to stop and no other Deskhand process is using it. */
  async close(): Promise<void> {
    this.watching?.stop.abort();
    await this.watching?.done;
    await this.presence?.end();
    const pid = this.lockFile()?.pid;
    if (!pid || !(this.owned || fs.existsSync(this.handedOn))) return;
    // Its owner leaves first, so the duty to stop it passes to whoever leaves last.
    if (!(await this.isUnused())) return fs.writeFileSync(this.handedOn, '');
    fs.rmSync(this.handedOn, { force: true });
    process.kill(pid, 'SIGINT');
    for (let waited = 0; this.lockFile() && waited < START_MS; waited += 25) await sleep(25);
  }

  private async create(): Promise<void> {
    // Whatever the umask, the server's user must be able to pass through the folders that we make.
    const first = fs.mkdirSync(this.dataDir, { recursive: true });
    for (let dir = this.dataDir; IS_ROOT && first && dir.startsWith(first); dir = path.dirname(dir))
      fs.chmodSync(dir, 0o711);
    const initdb = path.join(findPrograms(this.folders, this.dataDir), 'initdb');
    const workshop = fs.mkdtempSync(`${this.cluster}-`);
    const [draft, password] = [path.join(workshop, 'postgres'), path.join(workshop, 'password')];
    try {
      fs.writeFileSync(password, randomBytes(24).toString('hex'), { mode: 0o600 });
      if (IS_ROOT) for (const file of [workshop, password]) fs.chownSync(file, NOBODY, NOBODY);
      const options = ['-U', 'deskhand', '-A', 'scram-sha-256', '-E', 'UTF8', '--locale=C', '--pwfile', password];
      const child = spawn(initdb, ['-D', draft, ...options], { ...AS_SERVER, stdio: ['ignore', 'ignore', 'pipe'] });
      const [complaint, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
      if (code !== 0) throw new Error(complaint);
      fs.renameSync(password, path.join(draft, 'password'));
      publishFolder(draft, this.cluster);
    } catch (error) {
      const hint = IS_ROOT ? `Under root it runs as uid ${NOBODY}, which must be able to reach DESKHAND_DATA_DIR.` : '';
      throw new SetupError(`Cannot create a PostgreSQL database in ${this.dataDir}. ${hint}`, messageOf(error));
    } finally {
      fs.rmSync(workshop, { recursive: true });
    }
  }

  private async ensureRunning(): Promise<void> {
    let starting: { exitCode: number | null } | undefined;
    let launches = 0;
    for (const giveUpAt = Date.now() + START_MS; Date.now() < giveUpAt; await sleep(50)) {
      this.port = this.lockFile()?.port || this.port;
      const client = this.port ? await this.connect(PRESENCE) : undefined;
      if (client) {
        await this.presence?.end();
        this.presence = client;
        this.owned ||= starting?.exitCode === null;
        return;
      }
      if (starting?.exitCode === null) continue;
      // PostgreSQL itself tells a stale lock file from a live one, and exits if another server has the folder.
      if (launches++ === 20) break;
      if (starting) await sleep(250);
      starting = await this.launch();
    }
    const log = fs.readFileSync(path.join(this.dataDir, 'postgres.log'), 'utf8').trim().split('\n');
    throw new SetupError(`PostgreSQL did not start in ${this.dataDir}:`, ...log.slice(-3));
  }

  private async launch() {
    const program = path.join(findPrograms(this.folders, this.dataDir, this.major), 'postgres');
    // The port is kept where it can be, since running processes hold it in their pools.
    this.port = await freePort(this.port).catch(() => freePort(0));
    const log = fs.openSync(path.join(this.dataDir, 'postgres.log'), 'a', 0o600);
    const options = ['-h', '127.0.0.1', '-p', String(this.port), '-k', '', '-c', 'log_error_verbosity=terse'];
    const child = spawn(program, ['-D', this.cluster, ...options], {
      ...AS_SERVER,
      stdio: ['ignore', log, log],
    });
    fs.closeSync(log);
    await once(child, 'spawn');
    child.unref();
    return child;
  }

  private lockFile(): { pid: number; port: number } | undefined {
    try {
      const [pid, , , port] = fs.readFileSync(path.join(this.cluster, 'postmaster.pid'), 'utf8').split('\n');
      return { pid: Number(pid), port: Number(port) };
    } catch {
      return undefined;
    }
  }

  /** Our own connections take a moment to leave the list. */
  private async isUnused(): Promise<boolean> {
    const client = await this.connect('closing');
    try {
      for (let tries = 0; client && tries < 5; tries++, await sleep(100)) {
        const others = await client.query('select from pg_stat_activity where application_name = any($1)', [
          [APPLICATION_NAME, PRESENCE],
        ]);
        if (others.rowCount === 0) return true;
      }
      return false;
    } finally {
      await client?.end();
    }
  }

  /** Nothing, when the server does not answer. */
  private async connect(name: string): Promise<pg.Client | undefined> {
    const client = new pg.Client({ connectionString: this.url, application_name: name, connectionTimeoutMillis: 5000 });
    client.on('error', () => {});
    try {
      await client.connect();
      return client;
    } catch {
      await client.end();
      return undefined;
    }
  }
}

function isAlive(pid: number | undefined): boolean {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** `wanted` if it is free; any free port for 0. */
export async function freePort(wanted: number): Promise<number> {
  const server = createServer().listen(wanted, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
