import { Module } from '@nestjs/common';
import { tables } from '../platform/database/tables.js';
import { AccountRow, SessionRow, SignInAttempts } from './account-rows.js';
import { Accounts } from './accounts.js';
import { ApiTokenRow, ApiTokens } from './api-tokens.js';
import { Changes } from './changes.js';
import { LinkRow, Links } from './links.js';
import { OwnPassword } from './own-password.js';
import { Sessions } from './sessions.js';

const providers = [Accounts, ApiTokens, Changes, Links, OwnPassword, Sessions];
const stored = tables(AccountRow, ApiTokenRow, LinkRow, SessionRow, SignInAttempts);

@Module({ imports: [stored], providers, exports: providers })
export class AccountsModule {}
