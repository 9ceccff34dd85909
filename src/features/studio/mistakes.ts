import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { Mistake } from './edit.js';
import type { Files } from './layers.js';
import { POLICY } from './policy-form.js';

const LOCATED = /^([\w/-]+\.yaml):(\d+): (?:(?:limits|rules|statements|locale)(?:\.[^:]*)?: )?(.*)$/;

/** A check's `file:line: message`, as the field of the form that was written to that line. */
export function mistakeOf(problem: string, files: Files): Mistake {
  const [, name = '', line, message = problem] = LOCATED.exec(problem) ?? [];
  const path = pathAt(files[name] ?? '', Number(line));
  const language = /^templates\/(\w+)\.yaml$/.exec(name)?.[1];
  if (language) return { field: ['templates', language, ...path].join('.'), message };
  if (name !== POLICY) return { field: '', message };
  const [part, ...rest] = path;
  if (part === 'limits') return { field: path.slice(0, 2).join('.'), message };
  const inRule = ['add', 'replace', 'remove'].includes(rest[0] ?? '') && rest.length > 2 ? rest.slice(1) : rest;
  return { field: part === 'rules' ? ['rules', ...inRule].join('.') : '', message };
}

/** The keys that lead to the line. An item of a list goes by its `id`. */
function pathAt(text: string, line: number): string[] {
  const lines = new LineCounter();
  const hasBegun = (node: unknown) => isNode(node) && lines.linePos(node.range![0]).line <= line;
  const below = (node: unknown): string[] => {
    if (isMap(node)) {
      const pair = node.items.findLast(({ key }) => hasBegun(key));
      return pair && isScalar(pair.key) ? [String(pair.key.value), ...below(pair.value)] : [];
    }
    const item = isSeq(node) && node.items.findLast(hasBegun);
    return isMap(item) ? [String(item.get('id')), ...below(item)] : [];
  };
  return below(parseDocument(text, { lineCounter: lines }).contents);
}
