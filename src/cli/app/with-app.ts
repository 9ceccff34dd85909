import pino from 'pino';
import { Releases } from '../../graph/releases.js';
import { SetupError } from '../../platform/setup-error.js';
import { Log } from '../../platform/telemetry/log.js';
import { openService, type Service } from '../../service.js';
import { loadSettings, type Settings } from '../../settings.js';
import { databaseState } from './database-state.js';
import { stopRequested } from './stop-requested.js';

type Work = (app: Service['app'], settings: Settings) => Promise<void>;

export const UNSERVED =
  'No Deskhand has served from this database. Set DATABASE_URL or DESKHAND_DATA_DIR as the service has it.';

/** Runs a short command against the service's database. It takes no work, and logs only errors, to standard error. */
export const withApp = (work: Work): Promise<void> => run(work, { mustHaveServed: false });

/** Like `withApp`, for a command that would seem to succeed on some other database while the real service went on. */
export const withServedApp = (work: Work): Promise<void> => run(work, { mustHaveServed: true });

export const hasServed = (app: Service['app']): Promise<boolean> => app.get(Releases).anyAdopted();

async function run(work: Work, { mustHaveServed }: { mustHaveServed: boolean }): Promise<void> {
  const settings = loadSettings(process.env);
  if (mustHaveServed && (await databaseState(process.env)) === 'foreign') throw new SetupError(UNSERVED);

  const interrupted = stopRequested().then(() => new SetupError('Interrupted.'));
  const service = await openService('command', settings, process.env, new Log('error', pino.destination(2)));
  try {
    if (mustHaveServed && !(await hasServed(service.app))) throw new SetupError(UNSERVED);
    const stopped = await Promise.race([work(service.app, settings), interrupted]);
    if (stopped) throw stopped;
  } finally {
    await service.close();
  }
}
