import { applyDecorators, createParamDecorator, ForbiddenException, Injectable, SetMetadata } from '@nestjs/common';
import { UnauthorizedException, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Accounts, type Role } from '../accounts/accounts.js';
import type { Principal } from '../platform/call-context.js';

const ACCESS = Symbol('access');

type SignedIn = Request & { principal?: Principal };

export const Needs = (role: Role) => applyDecorators(SetMetadata(ACCESS, role), ApiBearerAuth());
/** For a route that needs no token, or that checks a signature of its own. */
export const Open = () => SetMetadata(ACCESS, 'open');
export const Caller = createParamDecorator((_, context) => context.switchToHttp().getRequest<SignedIn>().principal);

/** Guards every route. One that says nothing of its access is for admins. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly accounts: Accounts,
  ) {}

  canActivate(context: ExecutionContext): boolean {
    const targets = [context.getHandler(), context.getClass()];
    const access = this.reflector.getAllAndOverride<Role | 'open' | undefined>(ACCESS, targets) ?? 'admin';
    if (access === 'open') return true;

    const request = context.switchToHttp().getRequest<SignedIn>();
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    request.principal = token === undefined ? undefined : this.accounts.authenticate(token);
    if (!request.principal) {
      context.switchToHttp().getResponse<Response>().set('www-authenticate', 'Bearer');
      throw new UnauthorizedException('This needs a valid bearer token.');
    }
    if (!request.principal.roles.includes(access)) throw new ForbiddenException(`This takes the ${access} role.`);
    return true;
  }
}
