import { Inject, Injectable, Module } from '@nestjs/common';
import { createHash, timingSafeEqual } from 'node:crypto';
import type { Principal } from '../platform/call-context.js';

export const ROLES = ['viewer', 'reviewer', 'lead', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const ADMIN_TOKEN = Symbol('admin token');

@Injectable()
export class Accounts {
  constructor(@Inject(ADMIN_TOKEN) private readonly adminToken: string | null) {}

  /** Whose bearer token this is. There is no built-in one. */
  authenticate(token: string): Principal | undefined {
    if (!this.adminToken || !timingSafeEqual(hash(token), hash(this.adminToken))) return undefined;
    return { id: 'admin-token', roles: ROLES };
  }
}

const hash = (token: string) => createHash('sha256').update(token).digest();

@Module({ providers: [Accounts], exports: [Accounts] })
export class AccountsModule {}
