import { ACTION_KINDS } from '../actions/kinds.js';
import type { Release } from '../graph/node.js';
import { wordingsOf } from '../languages/wordings.js';
import { SetupError } from '../platform/setup-error.js';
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
