import { fileIn } from '../graph/node.js';
import type { Release } from '../graph/node.js';
import { excerpt } from '../harness/model/tokens.js';
import type { CallContext } from '../platform/call-context.js';
import { oncePer } from '../platform/once-per.js';
import { builtInFiles } from './config-dir/release-files.js';

/** With the instructions and the facts, this fits the smallest context that a local server gives by default. */
const MESSAGE_TOKENS = 1000;

/** The customer's words as a model gets them. The rules have read all of them. */
export const messageForPrompt = ({ text }: { text: string }): string => excerpt(text, MESSAGE_TOKENS);

/** The context, masking also what has been learned since the run began. */
export function alsoMasking<Context extends CallContext>(context: Context, terms: readonly string[]): Context {
  return { ...context, maskTerms: [...context.maskTerms, ...terms] };
}

export const PROMPTS = ['understand', 'search', 'complaint', 'draft', 'judge', 'voice'] as const;
const builtIn = oncePer(builtInFiles);

/** A release that is older than a prompt gets the built-in one. */
export function promptOf(release: Release, name: (typeof PROMPTS)[number]): string {
  const file = `prompts/${name}.md`;
  return file in release.files ? fileIn(release, file) : builtIn(release)[file]!;
}
