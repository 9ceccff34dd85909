import type { Lexicon, Topics } from './lexicon.js';

/** What a language's folder exports from its `index.ts`. Its templates are a `templates.yaml` beside that. */
export interface Language {
  /** Whether a customer is greeted by the whole name, and not the given one. */
  readonly greetsWholeName?: boolean;
  /** For a language that the rules read. */
  readonly cues?: { readonly lexicon: Lexicon; readonly topics: Topics };
}
