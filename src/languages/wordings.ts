import type { Release } from '../graph/node.js';
import { isRecord } from '../platform/json.js';
import { oncePer } from '../platform/once-per.js';
import { fileInConfig, layersOf } from '../platform/settings/overlay.js';
import { allOf, SetupError } from '../platform/setup-error.js';
import { LANGUAGES, templatesOfLanguages } from './languages.js';
import { REQUIRED } from './template-variables.js';
import { Wording } from './wording.js';

const FALLBACK = 'en';
/** A release is refused if one of these lacks a statement. Any other language is then left out. */
const ALWAYS_WORDED = [FALLBACK, 'zh'];

const todays = (name: string) => fileInConfig(name) ?? templatesOfLanguages()[name];

/** The templates of a release. A mistake in them is a `SetupError` that names its file and line. */
class Wordings {
  readonly all = new Map<string, Wording>();
  /** The languages that count as having no templates, each with the statements that it lacks. */
  readonly leftOut = new Map<string, string[]>();
  /** The statements that the policy's rules name. */
  readonly named: readonly string[];
  private readonly translated = new Map<string, Wording>();

  constructor(private readonly release: Release) {
    const codes = [...LANGUAGES.keys()].filter(
      (code) => code === FALLBACK || `templates/${code}.yaml` in release.files,
    );
    const { own, beneath } = layersOf(release.files, 'policy.yaml');
    this.named = [own, beneath].flatMap((file) => statementsIn(file?.content));
    allOf(codes.map((code) => () => this.add(code)));
  }

  /** A language with no templates gets the English ones in its own formats, for a model to translate. */
  in(language: string): Wording {
    const known = this.all.get(language) ?? this.translated.get(language);
    return known ?? this.translated.set(language, new Wording(this.layersOf(FALLBACK), language)).get(language)!;
  }

  private add(code: string): void {
    const wording = new Wording(this.layersOf(code));
    const lacks = [...new Set([...REQUIRED, ...this.named])].filter((name) => !wording.has(name));
    if (lacks.length > 0 && !ALWAYS_WORDED.includes(code)) return void this.leftOut.set(code, lacks);
    const problems = wording.lacking(REQUIRED);
    if (problems.length > 0) throw new SetupError(...problems);
    this.all.set(code, wording);
  }

  private layersOf(code: string) {
    return layersOf(this.release.files, `templates/${code}.yaml`, todays);
  }
}

/** Of a policy that has not been validated yet, since that takes the templates. */
function statementsIn(policy: unknown): string[] {
  const rules = isRecord(policy) ? policy.rules : undefined;
  const listed: unknown[] = (isRecord(rules) ? Object.values(rules) : [rules]).flat();
  return listed
    .filter(isRecord)
    .flatMap(({ action, say, ask }) => [action, say, ask])
    .filter((name) => typeof name === 'string');
}

export const wordingsOf = oncePer((release: Release) => new Wordings(release));
export const hasTemplates = (release: Release, language: string): boolean => wordingsOf(release).all.has(language);
