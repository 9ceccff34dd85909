import { LRUCache } from 'lru-cache';
import type { Release } from '../../graph/node.js';
import type { Releases } from '../../graph/releases.js';
import { BENEATH, fileInConfig } from '../../platform/settings/overlay.js';
import { SetupError } from '../../platform/setup-error.js';

const POLICY = 'policy.yaml';
const NAMED_BY_A_POLICY = new RegExp(`^(${BENEATH})?(templates|tools)/`);

/** Stored releases with another policy in place of their own. */
export class PolicyReleases {
  private readonly builtIn = fileInConfig(POLICY)!;
  private readonly made = new LRUCache<string, Release>({ max: 20, fetchMethod: (id) => this.make(id) });

  /** Throws a `SetupError` with the file's name and the line of each mistake. */
  constructor(
    private readonly releases: Releases,
    private readonly policy: { readonly name: string; readonly text: string },
  ) {
    try {
      this.withPolicy(releases.fromFiles.id, releases.fromFiles.files);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      throw new SetupError(error.message.replace(/^policy\.yaml/gm, () => policy.name));
    }
  }

  /** Throws a `SetupError` if that release can no longer be compiled. */
  insteadOf(id: string): Promise<Release> {
    return this.made.forceFetch(id);
  }

  private async make(id: string): Promise<Release> {
    const { files } = await this.releases.get(id);
    try {
      return this.withPolicy(id, files);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      // The policy may name a template or a tool that is younger than the run.
      const today = this.releases.fromFiles;
      const named = Object.entries(today.files).filter(([name]) => NAMED_BY_A_POLICY.test(name));
      return this.withPolicy(today.id, { ...files, ...Object.fromEntries(named) });
    }
  }

  /** Tools are looked up by a release's id, so it keeps the id of the one whose tools it has. */
  private withPolicy(id: string, files: Release['files']): Release {
    // It is laid over today's built-in policy, as it would be if it were put in force.
    const policy = { [POLICY]: this.policy.text, [BENEATH + POLICY]: this.builtIn };
    return Object.assign(this.releases.checked({ ...files, ...policy }), { id });
  }
}
