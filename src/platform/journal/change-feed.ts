import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { APPLICATION_NAME } from '../database/migrate.js';
import { Log } from '../telemetry/log.js';
import { messageOf } from '../text.js';
import { changes, CHANGES_CHANNEL, type Changes } from './changes.js';

const CHECK_MS = 10_000;
const RETRY_MS = 1000;

export interface Follower {
  /** From now on it hears every change. It may have missed any before. */
  ready(): void;
  changed(changes: Changes): void;
  /** The process is stopping, or has lost the database. Nothing follows. */
  ended(): void;
}

/** Hears the relays of all processes, on one connection that is opened for the first follower. */
@Injectable()
export class ChangeFeed implements OnModuleDestroy {
  private readonly followers = new Set<Follower>();
  private readonly stopped = new AbortController();
  private state: 'idle' | 'connecting' | 'listening' = 'idle';

  constructor(
    private readonly source: DataSource,
    private readonly log: Log,
  ) {}

  /** Returns the way to stop following. */
  follow(follower: Follower): () => void {
    if (this.stopped.signal.aborted) follower.ended();
    else {
      this.followers.add(follower);
      if (this.state === 'listening') follower.ready();
      if (this.state === 'idle') void this.keepListening();
    }
    return () => this.followers.delete(follower);
  }

  onModuleDestroy(): void {
    this.stopped.abort();
    this.endAll();
  }

  private async keepListening(): Promise<void> {
    const { signal } = this.stopped;
    this.state = 'connecting';
    do {
      await this.listen().catch((error: unknown) => {
        if (this.state !== 'listening') return;
        this.state = 'connecting';
        this.endAll();
        if (!signal.aborted) this.log.warn(`The live feed lost the database: ${messageOf(error)}`);
      });
    } while (await sleep(RETRY_MS, true, { signal }).catch(() => false));
  }

  /** Rejects when the connection is lost. */
  private async listen(): Promise<never> {
    const socket = new Socket();
    const lost = new AbortController();
    // The socket is destroyed, since a goodbye to a database that hangs would hold up the end of the process.
    const hangUp = () => socket.destroy();
    this.stopped.signal.addEventListener('abort', hangUp);
    try {
      const client = new pg.Client({
        connectionString: (this.source.options as { url: string }).url,
        application_name: APPLICATION_NAME,
        connectionTimeoutMillis: CHECK_MS,
        query_timeout: CHECK_MS,
        stream: () => socket,
      });
      client.on('error', (error) => lost.abort(error));
      client.on('notification', ({ payload = '' }) => this.hear(payload));
      await client.connect();
      for (;;) {
        // Said again, it does nothing but find a connection that has died in silence.
        await client.query(`listen ${CHANGES_CHANNEL}`);
        if (this.state !== 'listening') for (const follower of this.followers) follower.ready();
        this.state = 'listening';
        await sleep(CHECK_MS, undefined, { signal: lost.signal, ref: false });
      }
    } catch (error) {
      throw lost.signal.reason ?? error;
    } finally {
      this.stopped.signal.removeEventListener('abort', hangUp);
      hangUp();
    }
  }

  private hear(payload: string): void {
    let heard: Changes;
    try {
      heard = changes.parse(JSON.parse(payload));
    } catch {
      return this.log.warn(`A notification on ${CHANGES_CHANNEL} is not Deskhand's, and was passed over.`);
    }
    for (const follower of this.followers) follower.changed(heard);
  }

  private endAll(): void {
    for (const follower of this.followers) follower.ended();
    this.followers.clear();
  }
}
