import { Body, Controller, Delete, Get, HttpCode, Inject, Param, Patch, Post } from '@nestjs/common';
import { Accounts } from '../accounts/accounts.js';
import { ApiTokens } from '../accounts/api-tokens.js';
import type { Principal } from '../platform/call-context.js';
import { PUBLIC_URL } from '../platform/public-url.js';
import type { Refusal } from '../platform/refusal.js';
import { storable } from '../platform/text.js';
import { Caller, Needs } from './access.js';
import { AccountChangeBody, NameAndRoleBody } from './account-inputs.js';
import { Documented } from './openapi.js';
import { unlessRefused } from './problems.js';

const Name = () => Param('name', { transform: storable });
const taken = { 409: 'The name is taken.' };
const missing = { 404: 'Nothing has that name.' };

@Controller('v1')
@Needs('admin')
export class AccountsController {
  constructor(
    private readonly accounts: Accounts,
    private readonly tokens: ApiTokens,
    @Inject(PUBLIC_URL) private readonly publicUrl: string | null,
  ) {}

  @Get('accounts')
  @Documented({ summary: 'People', returns: 'Accounts' })
  async list() {
    return { items: await this.accounts.list() };
  }

  @Post('accounts')
  @Documented({
    summary: 'Add a person, and get the link at which they set a password',
    status: 201,
    returns: 'Invitation',
    problems: taken,
  })
  async add(@Body() { name, role }: NameAndRoleBody, @Caller() by: Principal) {
    return this.invitation(await this.accounts.add(name, role, by.id));
  }

  @Patch('accounts/:name')
  @Documented({
    summary: 'Change a role, or disable or enable',
    returns: 'Account',
    problems: { ...missing, 409: 'It is your own.' },
  })
  async change(@Name() name: string, @Body() change: AccountChangeBody, @Caller() by: Principal) {
    return unlessRefused(await this.accounts.change(name, change, by.id));
  }

  @Post('accounts/:name/reset')
  @HttpCode(200)
  @Documented({
    summary: 'End the password and sessions, and get a new link. Your own stand until it is used',
    returns: 'Invitation',
    problems: missing,
  })
  async reset(@Name() name: string, @Caller() by: Principal) {
    return this.invitation(await this.accounts.reset(name, by.id));
  }

  @Get('tokens')
  @Documented({ summary: 'API tokens', returns: 'ApiTokens' })
  async listTokens() {
    return { items: await this.tokens.list() };
  }

  @Post('tokens')
  @Documented({ summary: 'Make a token. It is shown only now', status: 201, returns: 'NewToken', problems: taken })
  async createToken(@Body() { name, role }: NameAndRoleBody, @Caller() by: Principal) {
    return unlessRefused(await this.tokens.create(name, role, by.id));
  }

  @Delete('tokens/:name')
  @HttpCode(204)
  @Documented({ summary: 'Revoke a token', status: 204, problems: missing })
  async revokeToken(@Name() name: string, @Caller() by: Principal): Promise<void> {
    unlessRefused(await this.tokens.revoke(name, by.id));
  }

  private invitation(made: { path: string } | Refusal) {
    const { path } = unlessRefused(made);
    return { path, url: this.publicUrl && this.publicUrl + path };
  }
}
