import { bulkhead, type BulkheadPolicy } from 'cockatiel';
import { z } from 'zod';
import { CallError, data, empty, type Data, type Empty } from '../../../harness/result.js';
import type { WriteAnswer } from '../../../harness/tools/tool.js';
import type { CallContext } from '../../../platform/call-context.js';
import { Blanking } from '../blanking.js';
import { inputOf, settingsOf } from '../declaration.js';
import type { OwnTool, SourceContext, ToolSource } from '../own-tool.js';
import { resultOfText } from '../text-result.js';
import { DEFAULT_TIMEOUT_MS, type RpaDeclaration } from './rpa-declaration.js';
import { runScript } from './script-process.js';
import { ScriptReport, type Outcome } from './script-report.js';

/** The harness waits this much longer than the script may run, so that a `done` before the kill is heard. */
const GRACE_MS = 3000;

/** Each release has sources of its own, but they drive the same old system, and so share its limit. */
const limits = new Map<string, BulkheadPolicy>();

/** A script as a tool. */
export class RpaSource implements ToolSource {
  readonly declared;
  private readonly blanking: Blanking;
  private readonly limit: BulkheadPolicy;
  private readonly timeout: number;
  private readonly closing = new AbortController();

  constructor(
    private readonly declaration: RpaDeclaration,
    private readonly source: SourceContext,
  ) {
    this.declared = [{ name: source.name, effect: declaration.effect }];
    this.blanking = new Blanking(declaration.env);
    this.timeout = declaration.timeout ?? DEFAULT_TIMEOUT_MS;
    const key = JSON.stringify([source.directory, source.name, declaration.concurrency]);
    this.limit = limits.get(key) ?? bulkhead(declaration.concurrency, Infinity);
    limits.set(key, this.limit);
  }

  tool(): Promise<OwnTool> {
    const { name } = this.source;
    const { description = `Runs the script ${name}.`, idempotent } = this.declaration;
    const settings = settingsOf({ ...this.declaration, timeout: this.timeout + GRACE_MS }, `rpa:${name}`);
    const common = { name, description, input: inputOf(this.declaration.arguments), output: z.unknown() };
    return Promise.resolve<OwnTool>(
      settings.effect === 'read'
        ? { ...common, ...settings, retries: idempotent ? undefined : 0, run: this.read.bind(this) }
        : { ...common, ...settings, run: this.write.bind(this) },
    );
  }

  close(): Promise<void> {
    this.closing.abort();
    return Promise.resolve();
  }

  private async read(args: object, context: CallContext): Promise<Data<unknown> | Empty> {
    if (context.mode.kind !== 'live') throw new CallError('switched_off', this.said('is not run in a trial'));
    const ran = await this.run(args, null, context);
    switch (ran.outcome) {
      case 'done':
        return ran.result === undefined || ran.result === null ? NOTHING : data(this.blanking.result(ran.result));
      case 'exited':
        if (ran.printed === undefined) throw new CallError('too_long', this.said('printed too much'));
        return ran.printed ? data(this.blanking.result(resultOfText(ran.printed))) : NOTHING;
      case 'declined':
        return empty(ran.message);
      case 'not_started':
        throw new CallError('not_configured', this.said(ran.message));
      case 'not_done':
        throw new CallError('unavailable', this.said('could not do its work'));
      case 'unknown':
        throw new CallError('unavailable', this.said(ran.message));
    }
  }

  private async write(args: object, key: string, context: CallContext): Promise<WriteAnswer> {
    // A write waits in the ledger, where a pause, a new message or a crash finds it still unsent.
    if (this.limit.executionSlots === 0) return { outcome: 'not_done', message: this.said('is busy'), retry: true };
    const ran = await this.run(args, key, context);
    switch (ran.outcome) {
      case 'done':
        return { outcome: 'done', result: this.blanking.result(ran.result) };
      case 'exited':
        throw new CallError('unavailable', this.said('exited with code 0, but reported no outcome'));
      case 'declined':
        return { outcome: 'declined', message: ran.message };
      case 'not_done':
        return { outcome: 'not_done', message: ran.message, retry: this.declaration.idempotent };
      case 'not_started':
        return { outcome: 'not_done', message: this.said(ran.message), retry: false };
      case 'unknown':
        throw new CallError('unavailable', this.said(ran.message));
    }
  }

  private run(args: object, key: string | null, context: CallContext): Promise<Outcome> {
    const { command, env } = this.declaration;
    const { name, directory } = this.source;
    const signal = AbortSignal.any([context.signal, this.closing.signal]);
    return this.limit.execute(async () => {
      if (signal.aborted) return { outcome: 'not_started', message: 'was not started: its call had ended' };
      const about = { target: name, entryId: key ?? undefined };
      let stored = Promise.resolve();
      const report = new ScriptReport(about, key === null ? 'done' : 'unknown', directory, this.blanking, (entry) => {
        context.record(entry);
        // If the worker dies, whoever settles the write needs to see how far it got.
        if (key !== null) stored = stored.then(() => context.commit(context.committed)).catch(() => {});
      });
      const input = `${JSON.stringify({ args, key })}\n`;
      const script = { command, directory, env: { ...env, DESKHAND_MARK: report.mark }, input, timeout: this.timeout };
      await runScript(script, signal, report);
      await stored;
      return report.outcome;
    });
  }

  private said(what: string): string {
    return `the script ${this.source.name} ${what}`;
  }
}

const NOTHING = empty('The script found nothing.');
