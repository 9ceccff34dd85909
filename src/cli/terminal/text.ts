import { clip } from '../../platform/text.js';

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

export const indented = (lines: readonly string[], by: number): string[] =>
  lines.flatMap((line) => line.split('\n')).map((line) => line && ' '.repeat(by) + line);

/** Each row's values in a column, with its label before the first. A row with no value is left out. */
export function labelled(rows: readonly (readonly [label: string, values: readonly string[]])[], width = 12): string[] {
  return rows.flatMap(([label, values]) =>
    values
      .flatMap((value) => value.split('\n'))
      .map((line, at) => ((at === 0 ? label : '').padEnd(width) + line).trimEnd()),
  );
}

/** For a line that may be pasted into a shell. */
export const shellWord = (word: string): string =>
  /^[\w@./+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
