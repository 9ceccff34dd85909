import { setImmediate as nextTurn } from 'node:timers/promises';

const LARGEST_GROUP = 50;
/** How long a group holds up the next, so that one stalled connection cannot stop everything. */
const PATIENCE_MS = 20;

/** Lets the writes that come due while one statement is under way share the next, and its flush to disk. */
export class Grouped<Write, Result> {
  private readonly waiting: { write: Write; resolve: (result?: Result) => void }[] = [];
  private sending = false;

  /** `send` gives a result for each write, in their order. It should wait for no row's lock. */
  constructor(private readonly send: (writes: Write[]) => Promise<(Result | undefined)[]>) {}

  /** Nothing, if the statement failed: a group blames none of its writes, so each must then be tried alone. */
  add(write: Write): Promise<Result | undefined> {
    return new Promise((resolve) => {
      this.waiting.push({ write, resolve });
      if (!this.sending) void this.sendAll();
    });
  }

  private async sendAll(): Promise<void> {
    this.sending = true;
    do {
      await nextTurn();
      const group = this.waiting.splice(0, LARGEST_GROUP);
      await new Promise<void>((goOn) => {
        const impatience = setTimeout(goOn, PATIENCE_MS);
        void this.send(group.map(({ write }) => write))
          .catch(() => [])
          .then((results) => {
            group.forEach(({ resolve }, place) => resolve(results[place]));
            clearTimeout(impatience);
            goOn();
          });
      });
    } while (this.waiting.length > 0);
    this.sending = false;
  }
}
