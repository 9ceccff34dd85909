import { printable } from '../../platform/wording.js';

/** Standard output, for a reader such as `head` that may leave early. */
export class Output {
  private readonly reader = new AbortController();
  readonly closed = this.reader.signal;

  constructor() {
    process.stdout.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE' && !this.closed.aborted) throw error;
      this.reader.abort();
    });
  }

  lines(lines: readonly string[]): void {
    this.write(printable(lines.join('\n')));
  }

  /** `JSON.stringify` leaves DEL and the C1 controls as they are, and a terminal would obey them. */
  json(value: unknown, indent?: number): void {
    const escaped = (sign: string) => `\\u00${sign.charCodeAt(0).toString(16)}`;
    this.write(JSON.stringify(value, null, indent).replace(/[\u007f-\u009f]/g, escaped));
  }

  private write(text: string): void {
    if (!this.closed.aborted) process.stdout.write(`${text}\n`);
  }
}
