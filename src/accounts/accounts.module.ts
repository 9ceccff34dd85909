import { Module } from '@nestjs/common';
import { Accounts } from './accounts.js';
import { ApiTokens } from './api-tokens.js';
import { Changes } from './changes.js';
import { Links } from './links.js';
import { Sessions } from './sessions.js';

const providers = [Accounts, ApiTokens, Changes, Links, Sessions];

@Module({ providers, exports: providers })
export class AccountsModule {}
