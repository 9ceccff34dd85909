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
