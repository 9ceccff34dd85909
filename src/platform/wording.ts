import { clip } from './text.js';

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

/** `a, b, and 3 more` */
export function listed(names: readonly string[], most = 5): string {
  const shown = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return new Intl.ListFormat('en-GB').format(shown);
}

/** Text from customers and shops may hold escape sequences, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, ' ');
}

/** Cuts or pads one line to `width` columns. A Chinese character takes two. */
export function fit(text: string, width: number): string {
  const columns = (part: string) => part.length + (part.match(/[\u2e80-\ud7a3\uff00-\uff60]/g)?.length ?? 0);
  let line = printable(text).replace(/\s+/g, ' ');
  if (columns(line) > width) {
    const characters = Array.from(line);
    while (columns(characters.join('')) > width - 1) characters.pop();
    line = `${characters.join('')}…`;
  }
  return line + ' '.repeat(width - columns(line));
}

export const oneLine = (text: string, width = 200): string => fit(clip(text, width * 2), width).trimEnd();
