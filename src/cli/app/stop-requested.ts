import { once } from 'node:events';

/** Resolves at the first SIGTERM or SIGINT. Later ones are ignored, since npm and a terminal both pass on a Ctrl-C. */
export function stopRequested(): Promise<unknown> {
  const signals = ['SIGTERM', 'SIGINT'];
  for (const signal of signals) process.on(signal, () => {});
  return Promise.race(signals.map((signal) => once(process, signal)));
}
