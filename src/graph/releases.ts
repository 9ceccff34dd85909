import { Inject, Injectable, Optional } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Entity } from 'typeorm';
import { Field, Key } from '../platform/database/columns.js';
import { Database, type BareSql } from '../platform/database/database.js';
import { digest, jsonb } from '../platform/json.js';
import { SetupError } from '../platform/setup-error.js';
import type { Release } from './node.js';
import { isSignedBy, RELEASE_SETTINGS, type ReleaseSettings } from './release-signature.js';
import { Workflows } from './workflows.js';

@Entity('releases')
export class ReleaseRow {
  @Key('text') readonly id!: string;
  @Field('jsonb') readonly files!: Release['files'];
  @Field('text | null') readonly signature!: string | null;
  @Field('timestamptz') readonly createdAt!: Date;
}

/** A published release, as this process runs it. */
export interface Published extends Release {
  /** The id under which it was published with no signature. Its own differs once the process's files have changed. */
  readonly unsigned?: string;
}

/** Bundles of workflow files and what their nodes read, stored under their hash. A run finishes on its own release. */
@Injectable()
export class Releases {
  private adopted?: Release;
  private previewed?: Release['files'];
  private readonly intact = new WeakSet<Release>();
  /** The tool files that a listed key is known to have signed, each as the hash of its name and text. */
  private readonly signedTools = new Set<string>();
  private readonly cache = new LRUCache<string, Release>({
    max: 20,
    fetchMethod: async (id) => {
      const row = await this.database.table(ReleaseRow).findOneBy({ id });
      return row ? { id, files: row.files } : undefined;
    },
  });

  constructor(
    private readonly database: Database,
    private readonly workflows: Workflows,
    @Optional() @Inject(RELEASE_SETTINGS) private readonly settings?: ReleaseSettings,
  ) {}

  /** The release of this process's own files. `Rollout` says whether a published one stands in its place. */
  get fromFiles(): Release {
    this.adopted ??= this.previewed && this.checked(this.previewed);
    if (!this.adopted) throw new Error('no release has been adopted');
    return this.adopted;
  }

  /** Takes the files, for rehearsals only. They are compiled at first use, so that a mistake in them cannot stop a rollback. */
  preview(files: Release['files']): void {
    [this.previewed, this.adopted] = [files, undefined];
  }

  /** Takes the files and stores them. Files that do not compile change nothing. */
  async adopt(files: Release['files']): Promise<void> {
    const release = this.checked(files);
    await this.store(this.database, release);
    this.cache.set(release.id, release);
    this.adopted = release;
  }

  async store(sql: BareSql, { id, files }: Release): Promise<void> {
    if ((await sql.query('select from releases where id = $1', [id])).length > 0) return;
    await sql.query('insert into releases values ($1, $2) on conflict do nothing', [id, jsonb(files)]);
  }

  anyAdopted(): Promise<boolean> {
    return this.database.table(ReleaseRow).exists();
  }

  /** As it is stored, to look at. Whatever runs it must call `assertIntact`. */
  get(id: string): Promise<Release> {
    return this.cache.forceFetch(id);
  }

  /** Throws a `SetupError` if a release has been changed since it was stored. */
  assertIntact(release: Release): void {
    if (this.intact.has(release)) return;
    if (digest(release.files) === release.id) return void this.intact.add(release);
    this.cache.delete(release.id);
    throw new SetupError('the stored release has been altered');
  }

  /**
   * A published release. Throws a `SetupError` unless one of the keys has signed it, and it compiles here. With no keys,
   * an unsigned one is taken too, but only for the files that the workflows let it change.
   */
  async verified(sql: BareSql, id: string, publicKeys: readonly string[]): Promise<Published> {
    const [row] = await sql.query<ReleaseRow>('select * from releases where id = $1', [id]);
    if (row?.signature === null && publicKeys.length === 0) return this.amendedBy(row);
    if (!row || !isSignedBy(row.files, row.signature, publicKeys)) {
      throw new SetupError('its files are not signed by any of releases.publicKeys');
    }
    const release = { id, files: row.files };
    this.assertIntact(release);
    this.workflows.check(release);
    this.cache.set(id, release);
    return release;
  }

  /** Throws a `SetupError` with every mistake in the files. */
  checked(files: Release['files']): Release {
    const release = { id: digest(files), files };
    this.workflows.check(release);
    return release;
  }

  /**
   * A run may be on the unsigned files of an earlier start, so a signature cannot be asked of every release. But a tool
   * file can run a command or send a secret, and anyone who writes to the database can store one and point a run at it.
   */
  async mayRunTool(name: string, text: string): Promise<boolean> {
    const publicKeys = this.settings?.publicKeys ?? [];
    const file = { [name]: text };
    if (publicKeys.length === 0 || this.fromFiles.files[name] === text) return true;
    if (this.signedTools.has(digest(file))) return true;
    const holders = await this.database.query<Pick<ReleaseRow, 'files' | 'signature'>>(
      'select files, signature from releases where signature is not null and files @> $1',
      [jsonb(file)],
    );
    const isSigned = holders.some(({ files, signature }) => isSignedBy(files, signature, publicKeys));
    if (isSigned) this.signedTools.add(digest(file));
    return isSigned;
  }

  private amendedBy(stored: Release): Published {
    this.assertIntact(stored);
    const release = this.checked(this.workflows.amended(this.fromFiles.files, stored.files));
    this.cache.set(release.id, release);
    return Object.assign(release, { unsigned: stored.id });
  }
}
