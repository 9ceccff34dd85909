import { applyDecorators, createParamDecorator, ForbiddenException, Injectable, SetMetadata } from '@nestjs/common';
import { UnauthorizedException, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiBearerAuth } from '@nestjs/swagger';
import { parseCookie } from 'cookie';
import type { Request, Response } from 'express';
import { ApiTokens } from '../accounts/api-tokens.js';
import type { Role } from '../accounts/roles.js';
import { isSame } from '../accounts/secrets.js';
import { Sessions } from '../accounts/sessions.js';
import type { Principal } from '../platform/call-context.js';
import { inEnglish } from '../sentences/sentences.js';

const ACCESS = Symbol('access');
export const SESSION_COOKIE = 'deskhand_session';

export type SignedIn = Request & { principal?: Principal; csrfToken?: string };

export const Needs = (role: Role) => applyDecorators(SetMetadata(ACCESS, role), ApiBearerAuth());
/** For a route that needs no sign-in, or that checks a secret of its own. */
export const Open = () => SetMetadata(ACCESS, 'open');
export const Caller = createParamDecorator((_, context) => context.switchToHttp().getRequest<SignedIn>().principal);

export const sessionSecretOf = (request: Request): string =>
  parseCookie(request.headers.cookie ?? '')[SESSION_COOKIE] ?? '';

/** Guards every route. One that says nothing of its access is for admins. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly tokens: ApiTokens,
    private readonly sessions: Sessions,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const targets = [context.getHandler(), context.getClass()];
    const access = this.reflector.getAllAndOverride<Role | 'open' | undefined>(ACCESS, targets) ?? 'admin';
    if (access === 'open') return true;

    const [request, response] = [
      context.switchToHttp().getRequest<SignedIn>(),
      context.switchToHttp().getResponse<Response>(),
    ];
    response.set('cache-control', 'no-store');
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    request.principal = token === undefined ? await this.bySession(request) : await this.tokens.authenticate(token);
    if (!request.principal) {
      response.set('www-authenticate', 'Bearer');
      throw new UnauthorizedException(inEnglish('sign_in'));
    }
    if (!request.principal.roles.includes(access))
      throw new ForbiddenException(inEnglish('takes_role', { role: access }));
    return true;
  }

  private async bySession(request: SignedIn): Promise<Principal | undefined> {
    const secret = sessionSecretOf(request);
    const session = secret ? await this.sessions.find(secret) : undefined;
    if (!session) return undefined;
    if (request.method !== 'GET' && !isSame(request.get('x-csrf-token') ?? '', session.csrfToken)) {
      throw new ForbiddenException(inEnglish('no_csrf_token'));
    }
    request.csrfToken = session.csrfToken;
    return session.principal;
  }
}
