import { escapeRegExp } from '../platform/text.js';
import { HOLES } from './holes.js';
import { HOLE, holesOf, SENTENCES } from './sentences.js';
import type { Code, Part } from './sentences.js';

const LONGEST_TEXT = 10_000;
const DEEPEST = 6;

const OPENINGS = [...new Set(Object.values(SENTENCES).flatMap((template) => /^[A-Z][\w' ]*/.exec(template) ?? []))];

/** What must follow a sentence. */
function endOf(template: string): string {
  // With no full stop it reaches to the end of its line, or "the ticket" would be found in "the ticket is locked".
  if (!/[."]$/.test(template)) return String.raw`(?=\n|$)`;
  // A name may have a full stop of its own, as "St. Clair mug" has.
  return template.endsWith('words}.') ? String.raw`(?=\n|$| (?:${OPENINGS.join('|')}))` : String.raw`(?=\s|$)`;
}

function formOf(code: Code) {
  const template: string = SENTENCES[code];
  const holes = holesOf(template);
  const literals = template.replace(HOLE, '\0').split('\0');
  const body = literals.map((literal, index) => {
    const hole = holes[index];
    return escapeRegExp(literal) + (hole ? `(${HOLES[hole.kind]!.pattern})` : '');
  });
  return {
    code,
    holes,
    literals,
    pattern: new RegExp(body.join('') + endOf(template), 'y'),
    /** It can be told from its first word, and so be found after text that is not known. */
    distinct: /^[A-Z]/.test(template),
    weight: literals.join('').length,
  };
}

/** The more of a form is fixed, the sooner it is tried. */
const FORMS = (Object.keys(SENTENCES) as Code[])
  .map(formOf)
  .toSorted((a, b) => Number(b.distinct) - Number(a.distinct) || b.weight - a.weight);

/** The sentences of a text as codes and values. All else, such as a plug-in's warning, stays text. */
export function recognise(text: string, depth = 0): Part[] {
  if (text.length > LONGEST_TEXT || depth > DEEPEST) return [{ text }];
  const forms = FORMS.filter(({ literals }) => literals.every((literal) => text.includes(literal)));
  const parts: Part[] = [];
  let taken = 0;
  for (const { index } of text.matchAll(/\S+/g)) {
    if (index < taken) continue;
    const before = text.slice(taken, index);
    const opens = before.length <= 1 || before.endsWith('\n');
    for (const { code, holes, pattern, distinct } of forms) {
      pattern.lastIndex = index;
      const match = opens || distinct ? pattern.exec(text) : null;
      if (!match) continue;
      const values = holes.map(({ name, kind }, place) => {
        const found = match[place + 1]!;
        return [name, HOLES[kind]!.read?.(found, (inner) => recognise(inner, depth + 1)) ?? found] as const;
      });
      if (before) parts.push({ text: before });
      parts.push({ code, values: Object.fromEntries(values) });
      taken = index + match[0].length;
      break;
    }
  }
  return taken < text.length ? [...parts, { text: text.slice(taken) }] : parts;
}
