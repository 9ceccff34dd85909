import { ValidationPipe } from '@nestjs/common';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { IncomingMessage } from 'node:http';
import { Log } from '../platform/telemetry/log.js';
import { serveDashboard, setSecurityHeaders } from './dashboard.js';
import { parseBody } from './json-body.js';
import { serveOpenApi } from './openapi.js';
import { ProblemFilter } from './problems.js';
import { SentenceInterceptor } from './with-sentences.js';

const limit = 1024 * 1024;
/** Longer than the minute for which proxies commonly keep a connection. Whoever closes first may cut off a request. */
const KEEP_ALIVE_MS = 75_000;
/** For a request's headers and body to arrive. */
const UPLOAD_WITHIN_MS = 30_000;

export function configureHttp(
  app: NestExpressApplication,
  { pages, proxies }: { pages: boolean; proxies: number },
): void {
  app.set('trust proxy', proxies);
  Object.assign(app.getHttpServer(), {
    keepAliveTimeout: KEEP_ALIVE_MS,
    headersTimeout: UPLOAD_WITHIN_MS,
    requestTimeout: UPLOAD_WITHIN_MS,
    connectionsCheckingInterval: 1000,
  });
  setSecurityHeaders(app);
  // A signature is over the raw bytes, so a webhook is not parsed until it is verified.
  app.useBodyParser('raw', { limit, type: ({ url = '' }: IncomingMessage) => /^\/v1\/webhooks\//i.test(url) });
  // Whatever its content type: an edited text that was passed over would send the unedited draft.
  app.useBodyParser('text', { limit, type: () => true });
  app.use(parseBody);
  app.useGlobalPipes(new ValidationPipe({ transform: true, whitelist: true, forbidNonWhitelisted: true }));
  app.useGlobalInterceptors(new SentenceInterceptor());
  app.useGlobalFilters(new ProblemFilter(app.get(Log)));
  if (!pages) return;
  serveOpenApi(app);
  serveDashboard(app);
}
