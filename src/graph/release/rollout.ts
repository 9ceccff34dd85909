import { Inject, Injectable } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database.js';
import { digest } from '../../platform/json.js';
import { Schedule } from '../../platform/schedule/schedule.js';
import { SetupError } from '../../platform/setup-error.js';
import { Log } from '../../platform/telemetry/log.js';
import { Metrics } from '../../platform/telemetry/metrics.js';
import type { Release } from '../node.js';
import { RELEASE_SETTINGS, type ReleaseSettings } from '../release-signature.js';
import { Releases, type Published } from '../releases.js';
import { readRollout, shortId, type Portion } from './rollout-row.js';

const FRESH_FOR_MS = 1000;
/** A refused release is read and compiled again this often, and at each change of what is published. */
const REFUSED_FOR_MS = 30_000;

type Taken = Portion & { readonly release: Release };

/** What this process has verified and taken up. */
export interface InForce {
  /** Left out, it is the release of the process's own files. */
  readonly current?: Published;
  readonly canary?: Taken;
  readonly light?: Taken;
  readonly diverting: boolean;
}

/** Follows what is published, with no restart. A release that does not verify or compile changes nothing. */
@Injectable()
export class Rollout {
  inForce: InForce = { diverting: false };
  private readAt = 0;
  private refused = new Map<string, { readonly why: string; readonly turn: string }>();
  private readonly refusals;

  constructor(
    private readonly releases: Releases,
    private readonly log: Log,
    @Inject(RELEASE_SETTINGS) private readonly settings: ReleaseSettings,
    private readonly database: Database,
    schedule: Schedule,
    metrics: Metrics,
  ) {
    this.refusals = metrics.gauge('graph_releases_refused', 'Published releases that this process will not take up.');
    // With no key it follows all the same, so that a process that lacks one does not pass over a release in silence.
    schedule.add({ name: 'follow releases', on: 'workers', run: () => this.refresh(database) });
    metrics.beforeScrape([this.refusals], () => this.refresh(database));
  }

  get current(): Release {
    return this.inForce.current ?? this.releases.fromFiles;
  }

  /** For a process that is no worker, and so looks only when it is asked. */
  async currentNow(sql: Sql): Promise<Release> {
    if (Date.now() - this.readAt > FRESH_FOR_MS) await this.refresh(sql);
    return this.current;
  }

  /** A subject keeps its side for as long as the same release holds a share, and when that share grows. */
  async releaseFor(sql: Sql, subject: string): Promise<Release> {
    const current = await this.currentNow(sql);
    const { canary, light, diverting } = this.inForce;
    const takes = (portion?: Taken) =>
      portion && parseInt(digest([portion.id, subject]).slice(0, 8), 16) / 2 ** 32 < portion.share;
    const release: Published = [diverting ? light : undefined, canary].find(takes)?.release ?? current;
    // Laid over this process's own files, it may be a release that no one has stored yet.
    if (release.unsigned && release.unsigned !== release.id) await this.releases.store(sql, release);
    return release;
  }

  /** The published releases that a process with these settings does not take up, each with its reason. */
  async refusedNow(): Promise<{ id: string; why: string }[]> {
    await this.refresh(this.database);
    return [...this.refused].map(([id, { why }]) => ({ id, why }));
  }

  private async refresh(sql: Sql): Promise<void> {
    const startedAt = Date.now();
    const { published, canary, light, diverting, lastChange } = await readRollout(sql);
    const turn = `${lastChange?.at} ${Math.floor(startedAt / REFUSED_FOR_MS)}`;
    const refused: typeof this.refused = new Map();
    const take = async (id: string) => {
      const earlier = this.refused.get(id);
      if (earlier?.turn === turn) return void refused.set(id, earlier);
      try {
        return this.known(id) ?? (await this.releases.verified(sql, id, this.settings.publicKeys));
      } catch (error) {
        if (!(error instanceof SetupError)) throw error;
        if (!earlier) this.log.error(`The release ${shortId(id)} is refused`, error, { layer: 'graph' });
        return void refused.set(id, { why: error.message, turn });
      }
    };
    const portion = async (stored: Portion | null) => {
      const release = stored && (await take(stored.id));
      return release ? { ...stored, release } : undefined;
    };

    // Where the newest is refused, the one before it is what was current.
    let current: Release | undefined;
    for (const id of published.toReversed()) current ??= await take(id);
    const inForce = { current, canary: await portion(canary), light: await portion(light), diverting };
    if (startedAt < this.readAt) return;
    if (current?.id !== this.inForce.current?.id) {
      this.log.info(
        `New tickets start on ${current ? `the published release ${shortId(current.id)}, not on ` : ''}the files`,
      );
    }
    [this.inForce, this.refused, this.readAt] = [inForce, refused, startedAt];
    this.refusals.set(refused.size);
  }

  private known(id: string): Release | undefined {
    const { current, canary, light } = this.inForce;
    const taken: (Published | undefined)[] = [current, canary?.release, light?.release];
    return taken.find((release) => (release?.unsigned ?? release?.id) === id);
  }
}
