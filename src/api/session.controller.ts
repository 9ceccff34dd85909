import {
  Body,
  Controller,
  Delete,
  Get,
  Header,
  HttpCode,
  Post,
  Req,
  UnsupportedMediaTypeException,
} from '@nestjs/common';
import type { Request } from 'express';
import { Accounts } from '../accounts/accounts.js';
import { Links } from '../accounts/links.js';
import { OwnPassword } from '../accounts/own-password.js';
import { SESSION_MS, Sessions } from '../accounts/sessions.js';
import type { Refusal } from '../platform/refusal.js';
import { Needs, Open, SESSION_COOKIE, sessionSecretOf, type SignedIn } from './access.js';
import { LinkBody, PasswordBody, RedeemBody, SignInBody } from './account-inputs.js';
import { Documented } from './openapi.js';
import { unlessRefused } from './problems.js';

const spent = { 404: 'The link has been used, or has expired.' };

@Controller('v1/session')
export class SessionController {
  constructor(
    private readonly sessions: Sessions,
    private readonly links: Links,
    private readonly accounts: Accounts,
    private readonly ownPassword: OwnPassword,
  ) {}

  @Get()
  @Needs('viewer')
  @Documented({ summary: 'Who is calling', returns: 'Caller' })
  async get(@Req() { principal, csrfToken }: SignedIn) {
    const { id: name, roles } = principal!;
    const hasPassword = csrfToken === undefined ? undefined : await this.accounts.hasPassword(name);
    return { name, roles, csrfToken, hasPassword };
  }

  @Get('ending')
  @Open()
  @Header('cache-control', 'no-store')
  @Documented({ summary: "Why the cookie's session is over", returns: 'SessionEnding' })
  async ending(@Req() request: Request) {
    return { reason: await this.sessions.whyEnded(sessionSecretOf(request)) };
  }

  @Post('password')
  @Needs('viewer')
  @HttpCode(204)
  @Documented({
    summary: 'Change your own password, and end your other sessions',
    status: 204,
    problems: { 403: 'The current password is wrong, or the caller is a token.', 429: 'Too many tries.' },
  })
  async changePassword(@Req() request: SignedIn, @Body() { current, password }: PasswordBody): Promise<void> {
    const asker = { name: request.principal!.id, secret: sessionSecretOf(request), address: request.ip ?? '' };
    unlessRefused(await this.ownPassword.change(asker, current ?? '', password));
  }

  @Post()
  @Open()
  @HttpCode(204)
  @Documented({ summary: 'Sign in, and get a session cookie', status: 204, problems: { 429: 'Too many tries.' } })
  signIn(@Req() request: Request, @Body() { name, password }: SignInBody) {
    return this.open(request, () => this.sessions.verify(name, password, request.ip ?? ''));
  }

  @Delete()
  @Needs('viewer')
  @HttpCode(204)
  @Documented({ summary: 'Sign out', status: 204 })
  async signOut(@Req() request: Request): Promise<void> {
    await this.sessions.close(sessionSecretOf(request));
    request.res!.clearCookie(SESSION_COOKIE);
  }

  @Post('link')
  @Open()
  @HttpCode(200)
  @Documented({ summary: 'What a one-time link is for', returns: 'Link', problems: spent })
  async link(@Body() { secret }: LinkBody) {
    return unlessRefused(await this.links.find(secret));
  }

  @Post('redeem')
  @Open()
  @HttpCode(204)
  @Documented({ summary: 'Use a one-time link, and get a session cookie', status: 204, problems: spent })
  redeem(@Req() request: Request, @Body() { secret, ...given }: RedeemBody) {
    return this.open(request, () => this.links.redeem(secret, given));
  }

  private async open(request: Request, identify: () => Promise<string | Refusal>): Promise<void> {
    // Another site cannot send this type without asking first, and so cannot sign a browser in to an account of its own.
    if (!request.is('application/json')) throw new UnsupportedMediaTypeException('Send application/json.');
    const secret = await this.sessions.open(unlessRefused(await identify()));
    const secure = request.get('origin')?.startsWith('https:') ?? false;
    request.res!.cookie(SESSION_COOKIE, secret, { httpOnly: true, sameSite: 'strict', secure, maxAge: SESSION_MS });
  }
}
