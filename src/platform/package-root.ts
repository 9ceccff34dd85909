import { createRequire } from 'node:module';
import path from 'node:path';
import { z } from 'zod';

const require = createRequire(import.meta.url);

export const PACKAGE_ROOT = path.dirname(require.resolve('deskhand/package.json'));
export const VERSION = z.object({ version: z.string() }).parse(require('deskhand/package.json')).version;
