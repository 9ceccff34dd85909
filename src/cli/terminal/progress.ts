/** One line on standard error: rewritten on a terminal, and a new one now and then in a log. */
export class Progress {
  private readonly every = process.stderr.isTTY ? 200 : 10_000;
  private shownAt = -Infinity;
  private line?: () => string;

  show(line: () => string): void {
    this.line = line;
    if (performance.now() - this.shownAt < this.every) return;
    this.shownAt = performance.now();
    this.write();
  }

  end(): void {
    this.write();
    if (process.stderr.isTTY && this.shownAt > -Infinity) process.stderr.write('\n');
  }

  private write(): void {
    if (this.line) process.stderr.write(process.stderr.isTTY ? `\r${this.line()}\x1b[K` : `${this.line()}\n`);
    this.line = undefined;
  }
}
