import { jsonIn } from '../../platform/json.js';

/** Text as a tool's result: the object or list that it spells in JSON, or else `{text}`. */
export function resultOfText(text: string): unknown {
  return (/^\s*[[{]/.test(text) && jsonIn(text)) || { text };
}
