import { linesOf } from './quoted-mail.js';
import type { Line } from './quoted-mail.js';

/** A shorter text could stand in another by chance. */
const DISTINCTIVE = 20;
const MOST_KNOWN = 100;

/** What stays of a text when a mail program quotes it: that wraps lines anew, and writes a link's address after it. */
const essenceOf = (text: string) => text.replace(/<(?:https?|mailto|tel):[^<>]*>|[^\p{L}\p{N}]/gu, '').toLowerCase();

/** What a later quote may hold of a message: its own text, and each of its quotes with what was typed into that. */
export const knownTexts = (mail: string): string[] =>
  sectionsOf(mail).map((lines) =>
    lines.flatMap(({ kind, text }) => (kind === 'own' || kind === 'unsure' ? essenceOf(text) : [])).join(''),
  );

/**
 * Puts `>` before the lines of an unmarked quote that are those of an earlier message, so that what was typed between
 * and below them can be read. A quote that holds none of the `known` texts in full stays as it is. The newest come first.
 */
export function markKnownQuotes(mail: string, known: readonly string[]): string {
  const sections = sectionsOf(mail);
  const sought = [...new Set(known)].slice(0, MOST_KNOWN);
  const old = new Set(sections.flatMap((lines) => oldLinesOf(lines, sought)));
  if (old.size === 0) return mail;
  return sections
    .flat()
    .map((line) => (old.has(line) ? `> ${line.text}` : line.text))
    .join('\n');
}

/** Each heading starts a section. */
function sectionsOf(mail: string): Line[][] {
  const sections: Line[][] = [[]];
  for (const line of linesOf(mail)) {
    if (line.kind === 'heading' && sections.at(-1)!.at(-1)?.kind !== 'heading') sections.push([]);
    sections.at(-1)!.push(line);
  }
  return sections;
}

function oldLinesOf(section: readonly Line[], known: readonly string[]): Line[] {
  const lines = section
    .filter(({ kind }) => kind === 'unsure')
    .map((line) => ({ line, essence: essenceOf(line.text) }))
    .filter(({ essence }) => essence);
  const old = known.flatMap((text) => {
    let at = 0;
    const matched = lines.filter(({ essence }) => text.startsWith(essence, at) && (at += essence.length));
    return at === text.length && (at >= DISTINCTIVE || matched.length === lines.length) ? matched : [];
  });
  if (old.length === 0 && lines.length > 0) return [];
  const frame = section.filter(({ kind, text }) => kind === 'heading' || (kind === 'unsure' && /^\p{P}+$/u.test(text)));
  return [...frame, ...old.map(({ line }) => line)];
}
