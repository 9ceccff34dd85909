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
