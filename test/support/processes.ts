import { onTestFinished } from 'vitest';
import { Deskhand, isReady } from './command.js';
import { until } from './fixtures.js';

/** `deskhand serve` for one test, once it is ready. */
export async function serve(environment: Record<string, string>, ...args: string[]) {
  const service = await Deskhand.serve(environment, ...args);
  onTestFinished(async () => {
    await service.end();
  });
  await until(() => !service.isRunning || isReady(service.url));
  if (!service.isRunning) throw new Error(`deskhand serve ended: ${service.errors}`);
  return service;
}
