import type { Language } from '../language.js';

export default { greetsWholeName: true } satisfies Language;
