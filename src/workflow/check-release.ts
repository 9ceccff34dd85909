import { ACTION_KINDS } from '../actions/kinds.js';
import type { Release } from '../graph/node.js';
import { LANGUAGES } from '../languages/languages.js';
import { wordingsOf } from '../languages/wordings.js';
import { SetupError } from '../platform/setup-error.js';
import { listed } from '../platform/wording.js';
import { promptOf, PROMPTS } from './prompt-text.js';
import { policyOf } from './resolve/policy/policy.js';

/** Throws a `SetupError` that names the file and line of any mistake in the templates, the policy or the prompts. */
export function checkRelease(release: Release): void {
  const sentences = ACTION_KINDS.filter(({ effect }) => effect.pays && effect.pays !== 'goods').flatMap(({ type }) => [
    type,
    `${type}_offline`,
  ]);
  const problems = [...wordingsOf(release).all.values()].flatMap((wording) =>
    sentences.flatMap((name) => wording.omission(name, 'amount')),
  );
  if (problems.length > 0) throw new SetupError(...problems);
  policyOf(release);
  for (const name of PROMPTS) promptOf(release, name);
}

/** What is wrong in a release's templates, yet stops no start: the variables that would always be blank. */
export function blanksIn(release: Release): string[] {
  const { all, named } = wordingsOf(release);
  return [...all.values()].flatMap((wording) => wording.blanks(named));
}

/** What a shop may not have meant by its templates. */
export function remarksOn(release: Release): string[] {
  const { all, named, leftOut } = wordingsOf(release);
  const said = [...named, ...ACTION_KINDS.flatMap(({ type }) => [`${type}_offline`, `earlier_${type}`])];
  const known = [...LANGUAGES.keys()].map((code) => `templates/${code}.yaml`);
  const unknown = Object.keys(release.files).filter((name) => name.startsWith('templates/') && !known.includes(name));
  return [
    ...unknown.map((name) => `${name} is not read: the languages are ${listed([...LANGUAGES.keys()], 20)}.`),
    ...[...all.values()].flatMap((wording) => wording.unsaid(said)),
    ...[...leftOut].map(
      ([code, names]) =>
        `templates/${code}.yaml lacks ${listed(names)}, so that language counts as having no templates.`,
    ),
  ];
}
