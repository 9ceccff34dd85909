import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { IS_ROOT } from '../../platform/database/server-user.js';

export type Scratch = ReturnType<typeof makeScratch>;

/** A temporary folder, and the demo's whole environment. It has nothing of the real one, and so no real database. */
export function makeScratch() {
  // Under root, PostgreSQL runs as another user, who must be able to pass through.
  const parent = IS_ROOT && !isOpenToAll(fs.realpathSync(tmpdir())) ? '/tmp' : path.resolve(tmpdir());
  const dir = fs.mkdtempSync(path.join(parent, 'deskhand-demo-'));
  fs.chmodSync(dir, 0o711);
  return {
    environment: {
      DESKHAND_CONFIG: path.join(dir, 'deskhand.yaml'),
      DESKHAND_DATA_DIR: path.join(dir, 'data'),
      DESKHAND_ADMIN_TOKEN: randomBytes(12).toString('hex'),
    },
    logFile: path.join(dir, 'service.log'),
    remove: () => fs.rmSync(dir, { recursive: true, force: true }),
  };
}

function isOpenToAll(dir: string): boolean {
  return (fs.statSync(dir).mode & 0o001) > 0 && (dir === '/' || isOpenToAll(path.dirname(dir)));
}
