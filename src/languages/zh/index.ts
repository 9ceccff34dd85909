import type { Language } from '../language.js';
import { CHINESE } from './cues.js';
import { CHINESE_TOPICS } from './topics.js';

export default { greetsWholeName: true, cues: { lexicon: CHINESE, topics: CHINESE_TOPICS } } satisfies Language;
