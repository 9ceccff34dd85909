import type { Language } from '../language.js';

export default {} satisfies Language;
