import { Entity } from 'typeorm';
import { Field, Key } from '../platform/database/columns.js';
import type { Role } from './roles.js';
import type { SessionEnd } from './session-ends.js';

@Entity('accounts')
export class AccountRow {
  @Key('text') readonly name!: string;
  @Field('text') readonly role!: Role;
  @Field('text | null') readonly passwordHash!: string | null;
  @Field('boolean') readonly disabled!: boolean;
  @Field('timestamptz') readonly createdAt!: Date;
}

@Entity('sessions')
export class SessionRow {
  @Key('text') readonly hash!: string;
  @Field('text') readonly account!: string;
  @Field('text') readonly csrfToken!: string;
  @Field('timestamptz') readonly expiresAt!: Date;
  @Field('text | null') readonly endedBy!: SessionEnd | null;
}

@Entity('sign_in_attempts')
export class SignInAttempts {
  @Key('text') readonly key!: string;
  @Field('integer') readonly count!: number;
  @Field('timestamptz') readonly until!: Date;
}
