import type { Language } from '../language.js';
import { ENGLISH } from './cues.js';
import { ENGLISH_TOPICS } from './topics.js';

export default { cues: { lexicon: ENGLISH, topics: ENGLISH_TOPICS } } satisfies Language;
