import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../platform/database/database.js';
import { refuse, type Refusal } from '../platform/refusal.js';
import { inEnglish } from '../sentences/sentences.js';
import { AccountRow } from './account-rows.js';
import { Changes } from './changes.js';
import { Links } from './links.js';
import { nameProblem, normalName } from './names.js';
import { ROLES, type Role } from './roles.js';
import { endSessions } from './session-ends.js';

export const account = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  disabled: z.boolean(),
  hasPassword: z.boolean(),
});
export type Account = z.output<typeof account>;

const viewOf = ({ name, role, disabled, passwordHash }: AccountRow): Account => ({
  name,
  role,
  disabled,
  hasPassword: passwordHash !== null,
});

/** People. An account is disabled, never deleted, so that a name in the audit trail always means one person. */
@Injectable()
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly links: Links,
    private readonly changes: Changes,
  ) {}

  async list(): Promise<Account[]> {
    return (await this.database.table(AccountRow).find({ order: { name: 'ASC' } })).map(viewOf);
  }

  async hasPassword(name: string): Promise<boolean> {
    return Boolean((await this.database.table(AccountRow).findOneBy({ name }))?.passwordHash);
  }

  /** No one sets another's password. The path that is returned lets its holder do that, once. */
  async add(typed: string, role: Role, by: string): Promise<{ path: string } | Refusal> {
    const name = normalName(typed);
    const problem = nameProblem(name);
    if (problem) return problem;
    const added = await this.changes.make(
      { account: name, status: 'added', role, by },
      'insert into accounts values ($1, $2) on conflict do nothing returning 1',
      [name, role],
    );
    if (added.length === 0) return refuse('conflict', inEnglish('account_exists', { name }));
    return { path: await this.links.create('password', name) };
  }

  /**
   * Ends the password and the sessions, and gives a path at which to set a new one. One's own stand until that is used,
   * or whoever missed the path would be locked out.
   */
  async reset(typed: string, by: string): Promise<{ path: string } | Refusal> {
    const name = normalName(typed);
    const found = await this.changes.make(
      { account: name, status: 'reset', by },
      `with ended as (${endSessions('reset')} and not $2), spent as (delete from links where account = $1)
       update accounts set password_hash = case when $2 then password_hash end
       where name = $1 and not disabled returning 1`,
      [name, name === by],
    );
    if (found.length === 0) return refuse('not_found', inEnglish('account_unusable'));
    return { path: await this.links.create('password', name) };
  }

  /** `by` may not change their own account, so the last admin cannot lock everyone out. */
  async change(
    typed: string,
    { role, disabled }: { role?: Role; disabled?: boolean },
    by: string,
  ): Promise<Account | Refusal> {
    const name = normalName(typed);
    if (name === by) return refuse('conflict', inEnglish('own_account'));
    const status = disabled === undefined ? 'changed' : disabled ? 'disabled' : 'enabled';
    const [changed] = await this.changes.make<AccountRow>(
      { account: name, status, role, by },
      `with ended as (${endSessions('disabled')} and $3), spent as (delete from links where account = $1 and $3)
       update accounts set role = coalesce($2, role), disabled = coalesce($3, disabled) where name = $1 returning *`,
      [name, role, disabled],
    );
    return changed ? viewOf(changed) : refuse('not_found', inEnglish('no_such', { thing: 'account' }));
  }
}
