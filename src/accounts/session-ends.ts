/** Why a session is over, where its owner did not sign out. */
export const SESSION_ENDS = ['expired', 'disabled', 'reset', 'password_changed'] as const;
export type SessionEnd = (typeof SESSION_ENDS)[number];

/**
 * A statement that ends the live sessions of the account `$1`. The rows stay a while, to say why.
 * They expire in the past, since `now()` is earlier for a statement that has already begun.
 */
export const endSessions = (why: SessionEnd): string =>
  `update sessions set expires_at = now() - interval '1 minute', ended_by = '${why}' where account = $1 and expires_at > now()`;
