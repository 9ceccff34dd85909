import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';
import { isRefusal, refuse, type Refusal } from '../platform/refusal.js';
import { inEnglish } from '../sentences/sentences.js';
import { AccountRow } from './account-rows.js';
import { Changes } from './changes.js';
import { hashOf, hashPassword, passwordProblem } from './secrets.js';
import { endSessions } from './session-ends.js';
import { Sessions } from './sessions.js';

interface Asker {
  readonly name: string;
  /** Of the session that asks, which goes on. */
  readonly secret: string;
  readonly address: string;
}

const WRONG = refuse('forbidden', inEnglish('current_password_wrong'));

@Injectable()
export class OwnPassword {
  constructor(
    private readonly database: Database,
    private readonly sessions: Sessions,
    private readonly changes: Changes,
  ) {}

  /** Ends the other sessions and any link. One who came in by a sign-in link may have no password to give. */
  async change({ name, secret, address }: Asker, current: string, password: string): Promise<Refusal | undefined> {
    const account = await this.database.table(AccountRow).findOneBy({ name });
    if (!account) return refuse('forbidden', inEnglish('token_has_no_password'));
    const problem = passwordProblem(password);
    if (problem) return problem;
    const verified = account.passwordHash === null ? name : await this.sessions.verify(name, current, address);
    if (isRefusal(verified)) return verified.refused === 'throttled' ? verified : WRONG;

    // A reset that came meanwhile has ended the session, and stands.
    const changed = await this.changes.make(
      { account: name, status: 'password_changed', by: name },
      `with changed as (
         update accounts set password_hash = $3 where name = $1 and password_hash is not distinct from $4
           and exists (select from sessions where hash = $2 and expires_at > now()) returning 1),
       ended as (${endSessions('password_changed')} and hash <> $2 and exists (select from changed)),
       spent as (delete from links where account = $1 and exists (select from changed))
       select from changed`,
      [name, hashOf(secret), await hashPassword(password), account.passwordHash],
    );
    return changed.length > 0 ? undefined : WRONG;
  }
}
