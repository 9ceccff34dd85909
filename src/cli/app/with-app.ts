import pino from 'pino';
import { Releases } from '../../graph/releases.js';
import { SetupError } from '../../platform/setup-error.js';
import { Log } from '../../platform/telemetry/log.js';
import { openService, type Service } from '../../service.js';
import { loadSettings, type Settings } from '../../settings.js';
import { stopRequested } from './stop-requested.js';

/** Runs a short command against the service's database. It takes no work, and logs only errors, to standard error. */
export async function withApp(work: (app: Service['app'], settings: Settings) => Promise<void>): Promise<void> {
  const settings = loadSettings(process.env);
  const interrupted = stopRequested().then(() => new SetupError('Interrupted.'));
  const service = await openService('command', settings, process.env, new Log('error', pino.destination(2)));
  try {
    const stopped = await Promise.race([work(service.app, settings), interrupted]);
    if (stopped) throw stopped;
  } finally {
    await service.close();
  }
}

/** Like `withApp`, for a command that would seem to succeed on some other database while the real service went on. */
export function withServedApp(work: Parameters<typeof withApp>[0]): Promise<void> {
  return withApp(async (app, settings) => {
    if (!(await app.get(Releases).anyAdopted())) {
      throw new SetupError(
        'No Deskhand has served from this database. Set DATABASE_URL or DESKHAND_DATA_DIR as the service has it.',
      );
    }
    await work(app, settings);
  });
}
