import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { refuse, type Refusal } from '../platform/refusal.js';
import { inEnglish } from '../sentences/sentences.js';

/** One of the settings that OWASP lists for scrypt. They are stored with each hash, so they can be raised. */
const COST = [2 ** 15, 8, 3];

export const newSecret = (): string => randomBytes(32).toString('base64url');

/** For random secrets, which no one can guess, so that a fast hash will do. */
export const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('hex');

export const isSame = (a: string, b: string): boolean =>
  timingSafeEqual(Buffer.from(hashOf(a)), Buffer.from(hashOf(b)));

const SHORTEST_PASSWORD = 12;

export function passwordProblem(password: string): Refusal | undefined {
  if (Array.from(password).length >= SHORTEST_PASSWORD) return undefined;
  return refuse('invalid', inEnglish('password_short', { count: SHORTEST_PASSWORD }));
}

export async function hashPassword(password: string): Promise<string> {
  const salt = newSecret();
  return ['scrypt', ...COST, salt, await derive(password, salt, COST)].join('$');
}

/** With no hash it takes just as long, so that the time does not tell which names exist. */
export async function isPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, N, r, p, salt = '', key = ''] = hash?.split('$') ?? [];
  return isSame(await derive(password, salt, hash ? [N, r, p].map(Number) : COST), key);
}

function derive(password: string, salt: string, [N, r, p]: number[]): Promise<string> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, 32, { N, r, p, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key.toString('base64url')),
    ),
  );
}
