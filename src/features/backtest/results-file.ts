import fs from 'node:fs';
import { z } from 'zod';
import { jsonIn } from '../../platform/json.js';
import { addSpending, spending, type Spending } from './budget.js';
import { outcome } from './outcome.js';

const result = z.object({
  /** The ticket's place in the export, from 0. */
  n: z.int().min(0),
  at: z.string(),
  id: z.string(),
  subject: z.string(),
  text: z.string(),
  reply: z.string().nullable(),
  outcome,
});
export type Result = z.output<typeof result>;

const entry = z.union([result, z.object({ spent: spending })]);

const [UNTRIED, FAILED, DONE] = [0, 1, 2];
const NEWLINE = 10;

/** A backtest's results and spending, appended one to a line. Memory holds 13 bytes for each ticket, and no text. */
export class ResultsFile {
  readonly spent = spending.parse({});
  private readonly states: Uint8Array;
  private readonly starts: Float64Array;
  private readonly lengths: Uint32Array;
  private descriptor?: number;

  private constructor(
    readonly path: string,
    total: number,
  ) {
    [this.states, this.starts, this.lengths] = [new Uint8Array(total), new Float64Array(total), new Uint32Array(total)];
  }

  /** A line that a crash has torn is passed over, and its ticket counts as untried. */
  static async read(path: string, total: number): Promise<ResultsFile> {
    const file = new ResultsFile(path, total);
    if (!fs.existsSync(path)) return file;
    let [start, rest] = [0, Buffer.alloc(0)];
    for await (const piece of fs.createReadStream(path) as AsyncIterable<Buffer>) {
      rest = Buffer.concat([rest, piece]);
      for (let end; (end = rest.indexOf(NEWLINE)) >= 0; start += end + 1, rest = rest.subarray(end + 1)) {
        file.index(rest.subarray(0, end), start);
      }
    }
    file.index(rest, start);
    return file;
  }

  get done(): number {
    return this.states.reduce((count, state) => count + Number(state === DONE), 0);
  }

  stateOf(n: number): 'untried' | 'failed' | 'done' {
    return this.states[n] === UNTRIED ? 'untried' : this.states[n] === FAILED ? 'failed' : 'done';
  }

  /** Starts on a new line, so that nothing is joined to a torn one. */
  open(): void {
    this.descriptor = fs.openSync(this.path, 'a', 0o600);
    fs.appendFileSync(this.descriptor, '\n');
  }

  /** A call that was cut off may still report after `close`. What it held then stays held. */
  append(line: Result | { spent: Partial<Spending> }): void {
    if (this.descriptor !== undefined) fs.appendFileSync(this.descriptor, `${JSON.stringify(line)}\n`);
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** One for each ticket that had been tried when the file was read, in the export's order. */
  *results(): Generator<Result> {
    const descriptor = fs.openSync(this.path, 'r');
    try {
      for (const [n, length] of this.lengths.entries()) {
        if (length === 0) continue;
        const line = Buffer.allocUnsafe(length);
        fs.readSync(descriptor, line, 0, length, this.starts[n]!);
        yield JSON.parse(line.toString()) as Result;
      }
    } finally {
      fs.closeSync(descriptor);
    }
  }

  private index(line: Buffer, start: number): void {
    const read = entry.safeParse(jsonIn(line.toString())).data;
    if (!read) return;
    if ('spent' in read) return addSpending(this.spent, read.spent);
    if (this.states[read.n] === DONE) return;
    this.states[read.n] = read.outcome.status === 'failed' ? FAILED : DONE;
    [this.starts[read.n], this.lengths[read.n]] = [start, line.length];
  }
}
