import type { Release } from '../graph/node.js';
import { Wording } from '../languages/wording.js';
import { YamlFile } from '../platform/settings/yaml-file.js';
import { allOf, SetupError } from '../platform/setup-error.js';
import { Policy } from './resolve/policy/policy.js';
import { LANGUAGES } from './understand/rules/language.js';

const PROMPTS = ['triage', 'search', 'complaint', 'draft', 'judge'] as const;

/** The policy, templates and prompts of a release, ready for use. */
export interface ReleaseContent {
  readonly policy: Policy;
  readonly wordingIn: (language: string) => Wording;
  readonly prompts: Readonly<Record<(typeof PROMPTS)[number], string>>;
}

const contents = new WeakMap<Release, ReleaseContent>();

/** Throws a `SetupError` that names the file and line of any mistake. */
export function contentOf(release: Release): ReleaseContent {
  const known = contents.get(release);
  if (known) return known;
  const text = (name: string) => {
    const found = release.files[name];
    if (!found?.trim()) throw new SetupError(`${name} is missing or empty`);
    return found;
  };
  const yaml = (name: string) => new YamlFile(name, text(name));
  const wordings = new Map<string, Wording>(
    allOf(LANGUAGES.map((language) => () => [language, new Wording(yaml(`templates/${language}.yaml`))] as const)),
  );
  const content = {
    policy: new Policy(yaml('policy.yaml'), (name) => [...wordings.values()].every((wording) => wording.has(name))),
    wordingIn(language: string) {
      if (!wordings.has(language)) wordings.set(language, new Wording(yaml('templates/en.yaml'), language));
      return wordings.get(language)!;
    },
    prompts: Object.fromEntries(PROMPTS.map((name) => [name, text(`prompts/${name}.md`)])) as ReleaseContent['prompts'],
  };
  contents.set(release, content);
  return content;
}
