import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import helmet from 'helmet';
import path from 'node:path';
import { PACKAGE_ROOT } from '../platform/package-root.js';

const BUILT = path.join(PACKAGE_ROOT, 'dist', 'dashboard');
/** The web app's own routes. */
const PAGES = /^\/(|welcome|health|automation|(queue|handoffs|tickets|trace|insights|improve|settings)(\/[\w-]+)?)$/;
/** The service's own routes, and files. */
const NO_PAGES = /^\/(?:v1|health|metrics|docs|assets)(?:\/|$)|\./i;

/** Nothing from another host, nothing inline, and no framing. Only the API's docs page needs styles of its own. */
export function setSecurityHeaders(app: NestExpressApplication): void {
  const withStyles = (...styleSrc: string[]) => {
    const [self, none] = [["'self'"], ["'none'"]];
    const directives = {
      defaultSrc: none,
      scriptSrc: self,
      connectSrc: self,
      imgSrc: [...self, 'data:'],
      styleSrc,
      baseUri: none,
      formAction: self,
      frameAncestors: none,
    };
    // Whether a host is HTTPS only is for the proxy in front to say.
    return helmet({ contentSecurityPolicy: { useDefaults: false, directives }, strictTransportSecurity: false });
  };
  app.use(withStyles("'self'"));
  app.use('/docs', withStyles("'self'", "'unsafe-inline'"));
}

/** A browser that is sent to any other address gets the web app too, which leads it to the queue. */
function isForPage(request: Request): boolean {
  if (request.method !== 'GET' && request.method !== 'HEAD') return false;
  const route = request.path.replace(/(?<=.)\/$/, '');
  if (route === '/login' || PAGES.test(route)) return true;
  return !NO_PAGES.test(route) && (request.get('accept') ?? '').includes('text/html');
}

export function serveDashboard(app: NestExpressApplication): void {
  app.useStaticAssets(path.join(BUILT, 'assets'), { prefix: '/assets', immutable: true, maxAge: '1y' });
  app.use((request: Request, response: Response, next: NextFunction) => {
    if (!isForPage(request)) return next();
    response.sendFile('index.html', { root: BUILT, headers: { 'cache-control': 'no-cache' } });
  });
}
