import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../platform/database/database.js';
import { digest, jsonb } from '../platform/json.js';
import type { Release } from './node.js';
import { Workflows } from './workflows.js';

/** Bundles of workflow files and what their nodes read, stored under their hash. A run finishes on its own release. */
@Injectable()
export class Releases {
  private adopted?: Release;
  private readonly cache = new LRUCache<string, Release>({
    max: 20,
    fetchMethod: async (id) => (await this.database.query<Release>('select * from releases where id = $1', [id]))[0],
  });

  constructor(
    private readonly database: Database,
    private readonly workflows: Workflows,
  ) {}

  /** The release that this process starts new runs on. */
  get current(): Release {
    if (!this.adopted) throw new Error('no release has been adopted');
    return this.adopted;
  }

  /** Makes the files current, for rehearsals only. Files that do not compile change nothing. */
  preview(files: Release['files']): void {
    this.adopted = this.checked(files);
  }

  /** Stores the files and makes them current. Files that do not compile change nothing. */
  async adopt(files: Release['files']): Promise<void> {
    const release = this.checked(files);
    await this.database.query('insert into releases values ($1, $2) on conflict do nothing', [
      release.id,
      jsonb(files),
    ]);
    this.cache.set(release.id, release);
    this.adopted = release;
  }

  async anyAdopted(): Promise<boolean> {
    return (await this.database.query('select from releases limit 1')).length > 0;
  }

  get(id: string): Promise<Release> {
    return this.cache.forceFetch(id);
  }

  private checked(files: Release['files']): Release {
    const release = { id: digest(files), files };
    this.workflows.check(release);
    return release;
  }
}
