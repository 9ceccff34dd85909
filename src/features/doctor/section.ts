import { once } from 'node:events';
import { failure, type Check } from '../../connectors/check.js';
import { CallError } from '../../harness/result.js';
import { SetupError } from '../../platform/setup-error.js';
import { messageOf } from '../../platform/text.js';
import { printable } from '../../platform/wording.js';

export type Diagnosis = Check | { readonly status: 'skipped'; readonly finding: string };

export const skipped = (finding: string): Diagnosis => ({ status: 'skipped', finding });
export const UNUSABLE = skipped('Not checked until its settings are mended.');

/** For a list of `condition && diagnosis`. */
export const present = (diagnoses: (Diagnosis | false)[]): Diagnosis[] => diagnoses.filter((found) => found !== false);

export interface Section {
  /** For programs: the key in the settings file, where there is one. */
  readonly id: string;
  readonly title: string;
  readonly checks: readonly Diagnosis[];
}

/** Never rejects, so that one section cannot hide another. Each text comes out as one printable line. */
export async function section(
  id: string,
  title: string,
  run: () => Diagnosis[] | Promise<Diagnosis[]>,
): Promise<Section> {
  let found: Diagnosis[];
  try {
    found = await run();
  } catch (error) {
    found = failuresOf(error, 'Run "deskhand doctor" again. If this stays, report it as a fault in Deskhand.');
  }
  const checks = found.map((check) => ({
    ...check,
    finding: flat(check.finding),
    ...('remedy' in check && { remedy: flat(check.remedy) }),
  }));
  return { id: flat(id), title: flat(title), checks };
}

const flat = (text: string) => printable(text).replace(/\s+/g, ' ').trim();

/** A `SetupError` holds one problem a line. */
export function problemsOf(error: unknown): string[] {
  return error instanceof SetupError ? error.message.split('\n') : [messageOf(error)];
}

export function failuresOf(error: unknown, remedy: string): Diagnosis[] {
  return problemsOf(error).map((problem) => failure(error instanceof CallError ? sentence(problem) : problem, remedy));
}

/** Throws a `CallError` when the time is up, whether or not `work` heeds its signal. */
export async function within<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), ms);
  const late = once(stop.signal, 'abort').then(() => Promise.reject(stop.signal.reason));
  try {
    return await Promise.race([work(stop.signal), late]);
  } catch (error) {
    throw stop.signal.aborted ? new CallError('timeout', `no answer came within ${ms / 1000} s`) : error;
  } finally {
    clearTimeout(timer);
  }
}

export const sentence = (text: string): string => text.replace(/^./, (c) => c.toUpperCase()).replace(/\.?$/, '.');
