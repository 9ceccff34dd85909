import { Inject, Injectable } from '@nestjs/common';
import type { Release } from '../../graph/node.js';
import { RELEASE_SETTINGS, type ReleaseSettings } from '../../graph/release-signature.js';
import { Publisher } from '../../graph/release/publisher.js';
import { readRollout } from '../../graph/release/rollout-row.js';
import { Rollout } from '../../graph/release/rollout.js';
import { Releases } from '../../graph/releases.js';
import { Database } from '../../platform/database/database.js';
import { digest } from '../../platform/json.js';
import { isRefusal, refuse, type Refusal } from '../../platform/refusal.js';
import { BENEATH } from '../../platform/settings/overlay.js';
import { SetupError } from '../../platform/setup-error.js';
import { inEnglish } from '../../sentences/sentences.js';
import { blanksIn, remarksOn } from '../../workflow/check-release.js';
import { VOICE } from '../../workflow/config-dir/release-files.js';
import { promptOf } from '../../workflow/prompt-text.js';
import { FACT_SHAPES } from '../../workflow/resolve/policy/policy-facts.js';
import type { Edit, Mistake } from './edit.js';
import { codeOf } from './mistake-codes.js';
import { mistakeOf } from './mistakes.js';
import { policyFormOf, withPolicyEdit } from './policy-form.js';
import { languagesIn, templatesOf, withTemplateEdit } from './template-form.js';
import { studioView, type Checked, type StudioView } from './views.js';

const FACTS = Object.entries<string | Record<string, string>>(FACT_SHAPES).flatMap(([name, shape]) =>
  typeof shape === 'string'
    ? [{ name, type: shape }]
    : Object.entries(shape).map(([field, type]) => ({ name: `${name}.${field}`, type })),
);

const coded = (mistake: Mistake): Mistake => ({ ...mistake, ...codeOf(mistake.message) });

export interface Edited {
  readonly current: Release;
  readonly edited: Release;
}

/** A lead's edits of the policy, the templates and the voice, laid into the release in force. */
@Injectable()
export class Studio {
  constructor(
    private readonly database: Database,
    private readonly releases: Releases,
    private readonly rollout: Rollout,
    private readonly publisher: Publisher,
    @Inject(RELEASE_SETTINGS) private readonly settings: ReleaseSettings,
  ) {}

  async view(): Promise<StudioView> {
    const { current, version, row } = await this.inForce();
    const signedOnly = this.settings.publicKeys.length > 0;
    return studioView.parse({
      ...policyFormOf(current.files),
      version,
      release: this.rollout.inForce.current?.id ?? null,
      signedOnly,
      canRollBack: !signedOnly && row.published.length > 0,
      lastChange: row.lastChange,
      voice: promptOf(current, 'voice').trim(),
      templates: Object.fromEntries(languagesIn(current.files).map((code) => [code, templatesOf(current.files, code)])),
      facts: FACTS,
    });
  }

  async check(edit: Edit): Promise<Checked> {
    const { current } = await this.inForce();
    const { files, mistakes, release } = this.laidInto(current, edit);
    const changed = Object.entries(files).filter(
      ([name, text]) => !name.startsWith(BENEATH) && text !== current.files[name],
    );
    const remarks = (release ? remarksOn(release) : []).map((remark) => mistakeOf(remark, files));
    return { mistakes: mistakes.map(coded), remarks: remarks.map(coded), files: Object.fromEntries(changed) };
  }

  async edited(edit: Edit): Promise<Edited | Refusal> {
    return this.checked((await this.inForce()).current, edit);
  }

  publish(edit: Edit, basedOn: string, by: string): Promise<StudioView | Refusal> {
    return this.change(basedOn, async (current, newest) => {
      const result = this.checked(current, edit);
      if (isRefusal(result)) return result;
      if (result.edited.id === current.id) return refuse('invalid', inEnglish('edit_empty'));
      return this.publisher.publishUnsigned(result.edited.files, by, { newest });
    });
  }

  rollBack(basedOn: string, by: string): Promise<StudioView | Refusal> {
    return this.change(basedOn, (_, newest) => this.publisher.rollBack(by, { seen: { newest } }));
  }

  private async change(basedOn: string, step: (current: Release, newest: string | null) => Promise<object>) {
    if (this.settings.publicKeys.length > 0) {
      return refuse('forbidden', inEnglish('signed_only'));
    }
    const { current, version, newest } = await this.inForce();
    if (version !== basedOn) return refuse('conflict', inEnglish('release_overtaken'));
    try {
      const result = await step(current, newest);
      return isRefusal(result) ? result : await this.view();
    } catch (error) {
      if (error instanceof SetupError) return refuse('conflict', error.message);
      throw error;
    }
  }

  /** The row is read first, so that a change between the two readings fails the publisher's own comparison. */
  private async inForce() {
    const row = await readRollout(this.database);
    await this.rollout.refusedNow();
    const [{ current }, newest] = [this.rollout, row.published.at(-1) ?? null];
    return { row, current, newest, version: digest([newest, current.id]) };
  }

  private checked(current: Release, edit: Edit): Edited | Refusal {
    const { release, mistakes } = this.laidInto(current, edit);
    if (release && mistakes.length === 0) return { current, edited: release };
    return refuse(
      'invalid',
      mistakes.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join('; '),
    );
  }

  private laidInto(current: Release, edit: Edit) {
    const mistakes: Mistake[] = [];
    const complain = (mistake: Mistake) => void mistakes.push(mistake);
    let files = withTemplateEdit(withPolicyEdit(current.files, edit, complain), edit, complain);
    const voice = edit.voice?.trim();
    if (voice === '') complain({ field: 'voice', message: inEnglish('blank') });
    if (voice && voice !== promptOf(current, 'voice').trim()) files = { ...files, [VOICE]: `${voice}\n` };
    const located = (problems: string[]) => [...mistakes, ...problems.map((problem) => mistakeOf(problem, files))];
    try {
      const release = this.releases.checked(files);
      return { files, release, mistakes: located(blanksIn(release)) };
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      return { files, mistakes: located(error.message.split('\n')) };
    }
  }
}
