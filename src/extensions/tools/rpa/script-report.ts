import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { z } from 'zod';
import { evidenceEntry } from '../../../platform/journal/evidence.js';
import type { JournalEntry, Metadata } from '../../../platform/journal/journal-event.js';
import { jsonIn } from '../../../platform/json.js';
import { clip } from '../../../platform/text.js';
import type { Blanking } from '../blanking.js';
import { readScreenshot } from './screenshot.js';
import { Lines, ScriptLog } from './script-log.js';
import type { Ending, ScriptListener } from './script-process.js';

const MOST_STEPS = 100;
/** As base64, which makes it 9 MiB of images. */
const MOST_IMAGE_CHARACTERS = 12 * 1024 * 1024;
const LONGEST_TEXT = 500;

const stepLine = z.strictObject({ step: z.string(), screenshot: z.string().nullish() });
const outcomeLine = z.discriminatedUnion('outcome', [
  z.strictObject({ outcome: z.literal('done'), result: z.unknown().optional() }),
  z.strictObject({ outcome: z.enum(['declined', 'not_done']), message: z.string().default('no reason was given') }),
]);
const reportLine = z.union([stepLine, outcomeLine]);

export type Outcome =
  | z.output<typeof outcomeLine>
  /** Exit code 0 and no word of an outcome. `printed` is its standard output, unless that was too long. */
  | { readonly outcome: 'exited'; readonly printed: string | undefined }
  | { readonly outcome: 'not_started' | 'unknown'; readonly message: string };

/** Reads what a script prints, journals each step as it comes, and decides what the run came to. */
export class ScriptReport implements ScriptListener {
  /** Begins each report. It is new for each run, so that text which a script only repeats is never taken for one. */
  readonly mark = `deskhand-${randomBytes(8).toString('hex')}`;
  outcome: Outcome = { outcome: 'unknown', message: 'has not ended' };

  private readonly log = new ScriptLog();
  private readonly printed = new ScriptLog();
  private readonly streams = {
    stdout: new Lines((line, whole) => this.read(line, whole)),
    stderr: new Lines((line, whole) => this.note(line, whole)),
  };
  private said?: z.output<typeof outcomeLine>;
  private fault?: string;
  private steps = 0;
  private screenshots = 0;
  private imageRoom = MOST_IMAGE_CHARACTERS;

  constructor(
    private readonly about: Metadata,
    /** What a clean exit with no outcome counts as. */
    private readonly silence: 'done' | 'unknown',
    private readonly directory: string,
    private readonly blanking: Blanking,
    private readonly record: (entry: JournalEntry) => void,
  ) {}

  output(stream: 'stdout' | 'stderr', text: string): void {
    this.streams[stream].add(text);
  }

  ended(ending: Ending): void {
    for (const lines of Object.values(this.streams)) lines.end();
    const outcome = (this.outcome = this.outcomeOf(ending));
    if ('message' in outcome) this.log.add(`[${outcome.outcome}: ${outcome.message}]`);
    const data = {
      ...this.about,
      outcome: outcome.outcome === 'exited' ? this.silence : outcome.outcome,
      cause: howItEnded(ending),
      steps: this.steps,
      screenshots: this.screenshots,
    };
    this.record(evidenceEntry('rpa.ended', data, { text: this.log.toString() }));
  }

  private outcomeOf(ending: Ending): Outcome {
    const message = howItEnded(ending);
    if (ending.kind === 'not_started') return { outcome: 'not_started', message };
    if (this.fault) return { outcome: 'unknown', message: this.fault };
    // What is done stays done, however the script ends. One that had to be killed may have gone on after its "no".
    if (this.said && (this.said.outcome === 'done' || ending.kind === 'exited')) return this.said;
    if (ending.kind !== 'exited' || ending.code !== 0) return { outcome: 'unknown', message };
    return { outcome: 'exited', printed: this.printed.isWhole ? this.printed.toString() : undefined };
  }

  private read(line: string, whole: boolean): void {
    const at = line.indexOf(`${this.mark} `);
    if (at !== 0) {
      const before = at < 0 ? line : line.slice(0, at);
      this.printed.add(before);
      this.note(before, whole);
    }
    if (at < 0) return;
    const text = line.slice(at + this.mark.length + 1);
    const report = whole ? reportLine.safeParse(jsonIn(text)).data : undefined;
    if (!report) {
      this.fault = 'gave a report that cannot be read';
      this.note(`[unreadable report] ${text}`, whole);
    } else if ('step' in report) this.step(report);
    else if (this.said) this.fault = 'reported more than one outcome';
    else this.said = 'message' in report ? { ...report, message: this.short(report.message) } : report;
  }

  /** An overlong line may have been cut within a secret, which could then not be found. */
  private note(line: string, whole: boolean): void {
    this.log.add(whole ? this.blanking.text(line) : '[a line too long to keep]');
  }

  private step({ step, screenshot }: z.output<typeof stepLine>): void {
    const text = this.short(step);
    this.log.add(`[step ${++this.steps}] ${text}`);
    if (this.steps > MOST_STEPS) return;
    const image = screenshot ? this.keep(screenshot) : undefined;
    const data = { ...this.about, step: this.steps, screenshot: image !== undefined };
    this.record(evidenceEntry('rpa.step', data, { text, image }));
  }

  private keep(file: string) {
    const image = readScreenshot(path.resolve(this.directory, file));
    if (typeof image === 'string' || image.base64.length > this.imageRoom) {
      this.log.add(`[screenshot not kept: ${typeof image === 'string' ? image : 'the run has had its 9 MiB'}]`);
      return undefined;
    }
    this.imageRoom -= image.base64.length;
    this.screenshots++;
    return image;
  }

  private short(text: string): string {
    return clip(this.blanking.text(text), LONGEST_TEXT);
  }
}

function howItEnded(ending: Ending): string {
  if (ending.kind === 'exited') return `exited with code ${ending.code}`;
  return ending.kind === 'killed' ? `was killed by ${ending.cause}` : `could not be started (${ending.cause})`;
}
