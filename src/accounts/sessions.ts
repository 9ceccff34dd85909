import { Injectable } from '@nestjs/common';
import type { Principal } from '../platform/call-context.js';
import { Database } from '../platform/database/database.js';
import { refuse, type Refusal } from '../platform/refusal.js';
import { inEnglish } from '../sentences/sentences.js';
import { AccountRow, SessionRow, type SignInAttempts } from './account-rows.js';
import { normalName } from './names.js';
import { principalOf } from './roles.js';
import { hashOf, isPassword, newSecret } from './secrets.js';
import type { SessionEnd } from './session-ends.js';

export const SESSION_MS = 7 * 86_400_000;

/** Tries in a quarter of an hour. The wider two stop guessing from many addresses, and at many names. */
const MOST_TRIES = { nameAndAddress: 5, name: 50, address: 50 };

export interface Session {
  readonly principal: Principal;
  /** A request that changes something must carry it, which a page of another site cannot. */
  readonly csrfToken: string;
}

/** Sign-ins, held on the server. A browser has only the session's secret, and the database only its hash. */
@Injectable()
export class Sessions {
  constructor(private readonly database: Database) {}

  /** Returns the name of the account whose password this is. */
  async verify(typed: string, password: string, address: string): Promise<string | Refusal> {
    const name = normalName(typed);
    const account = await this.database.table(AccountRow).findOneBy({ name, disabled: false });
    // Tries count against one password, so a reset lets its owner in again.
    const target = [name, account?.passwordHash];
    const keys = [
      [target, address],
      [target, null],
      [null, address],
    ].map((parts) => hashOf(JSON.stringify(parts)));
    // A try is counted before it is checked, or many at once would all pass. One that is refused counts no further.
    for (const [index, most] of Object.values(MOST_TRIES).entries()) {
      if ((await this.count(keys[index]!)) > most) return refuse('throttled', inEnglish('too_many_tries'));
    }
    if (!(await isPassword(password, account?.passwordHash)))
      return refuse('unauthenticated', inEnglish('wrong_password'));
    await this.database.query(
      'update sign_in_attempts set count = case when key = $1 then 0 else count - 1 end where key = any($2)',
      [keys[0], keys],
    );
    return name;
  }

  /** Returns the secret for the cookie. */
  async open(account: string): Promise<string> {
    const secret = newSecret();
    await this.database.query(
      `with expired as (delete from sessions where expires_at < now() - $4 * interval '1 ms'),
            forgotten as (delete from sign_in_attempts where until < now())
       insert into sessions values ($1, $2, $3, now() + $4 * interval '1 ms')`,
      [hashOf(secret), account, newSecret(), SESSION_MS],
    );
    return secret;
  }

  /** The role is read each time, so a change takes effect at once. */
  async find(secret: string): Promise<Session | undefined> {
    const [row] = await this.database.query<Pick<AccountRow & SessionRow, 'name' | 'role' | 'csrfToken'>>(
      `select name, role, csrf_token from sessions join accounts on name = account
       where hash = $1 and expires_at > now() and not disabled`,
      [hashOf(secret)],
    );
    return row && { principal: principalOf(row.name, row.role), csrfToken: row.csrfToken };
  }

  /** Null for a session that is live, was signed out of, or is forgotten. */
  async whyEnded(secret: string): Promise<SessionEnd | null> {
    const [row] = await this.database.query<Pick<SessionRow, 'endedBy'>>(
      'select ended_by from sessions where hash = $1 and expires_at <= now()',
      [hashOf(secret)],
    );
    return row ? (row.endedBy ?? 'expired') : null;
  }

  async close(secret: string): Promise<void> {
    await this.database.table(SessionRow).delete({ hash: hashOf(secret) });
  }

  private async count(key: string): Promise<number> {
    const [row] = await this.database.query<Pick<SignInAttempts, 'count'>>(
      `insert into sign_in_attempts as a values ($1, 1, now() + interval '15 minutes')
       on conflict (key) do update set count = case when a.until < now() then 1 else a.count + 1 end,
         until = case when a.until < now() then excluded.until else a.until end
       returning count`,
      [key],
    );
    return row!.count;
  }
}
