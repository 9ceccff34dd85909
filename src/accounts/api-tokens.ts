import { Inject, Injectable } from '@nestjs/common';
import { Entity } from 'typeorm';
import { z } from 'zod';
import type { Principal } from '../platform/call-context.js';
import { Field, Key } from '../platform/database/columns.js';
import { Database } from '../platform/database/database.js';
import { refuse, type Refusal } from '../platform/refusal.js';
import { inEnglish } from '../sentences/sentences.js';
import { Changes } from './changes.js';
import { ADMIN_TOKEN_NAME, nameProblem, normalName, tokenActor } from './names.js';
import { principalOf, ROLES, type Role } from './roles.js';
import { hashOf, isSame, newSecret } from './secrets.js';

export const ADMIN_TOKEN = Symbol('admin token');

export const apiToken = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  createdBy: z.string(),
  revoked: z.boolean(),
  stopped: z.boolean().describe('Whether the person who made it, or made the token that did, is disabled.'),
});
export type ApiToken = z.output<typeof apiToken>;

@Entity('api_tokens')
export class ApiTokenRow {
  @Key('text') readonly name!: string;
  @Field('text') readonly role!: Role;
  @Field('text') readonly hash!: string;
  @Field('text') readonly createdBy!: string;
  @Field('timestamptz') readonly createdAt!: Date;
  @Field('timestamptz | null') readonly revokedAt!: Date | null;
}

/** The names of the tokens that go back to a disabled person, directly or through other tokens. */
const STOPPED = `with recursive stopped as (
  select t.name from api_tokens t join accounts a on a.name = t.created_by where a.disabled
  union select t.name from api_tokens t join stopped s on t.created_by = '${tokenActor('')}' || s.name)`;

/** Bearer tokens for programs. The audit trail calls one `token:` and its name, which is never given out again. */
@Injectable()
export class ApiTokens {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    @Inject(ADMIN_TOKEN) private readonly adminToken: string | null,
  ) {}

  /** There is no built-in token. */
  async authenticate(token: string): Promise<Principal | undefined> {
    if (this.adminToken && isSame(token, this.adminToken)) return principalOf(ADMIN_TOKEN_NAME, 'admin');
    const [row] = await this.database.query<Pick<ApiTokenRow, 'name' | 'role'>>(
      `${STOPPED} select name, role from api_tokens
       where hash = $1 and revoked_at is null and name not in (select name from stopped)`,
      [hashOf(token)],
    );
    return row && principalOf(tokenActor(row.name), row.role);
  }

  list(): Promise<ApiToken[]> {
    return this.database.query<ApiToken>(
      `${STOPPED} select name, role, created_by, revoked_at is not null as revoked,
         name in (select name from stopped) as stopped from api_tokens order by revoked, name`,
    );
  }

  /** The token is shown this once: only its hash is kept. */
  async create(typed: string, role: Role, by: string): Promise<{ token: string } | Refusal> {
    const name = normalName(typed);
    const problem = nameProblem(name);
    if (problem) return problem;
    const token = `dh_${newSecret()}`;
    const added = await this.changes.make(
      { account: tokenActor(name), status: 'added', role, by },
      'insert into api_tokens values ($1, $2, $3, $4) on conflict do nothing returning 1',
      [name, role, hashOf(token), by],
    );
    return added.length > 0 ? { token } : refuse('conflict', inEnglish('token_exists', { name }));
  }

  async revoke(typed: string, by: string): Promise<Refusal | undefined> {
    const name = normalName(typed);
    const found = await this.changes.make(
      { account: tokenActor(name), status: 'revoked', by },
      'update api_tokens set revoked_at = coalesce(revoked_at, now()) where name = $1 returning 1',
      [name],
    );
    return found.length > 0 ? undefined : refuse('not_found', inEnglish('no_such', { thing: 'token' }));
  }
}
