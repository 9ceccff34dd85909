import { applyDecorators, type INestApplication } from '@nestjs/common';
import { ApiOperation, ApiResponse, DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { VERSION } from '../platform/package-root.js';
import { failureView, reviewView, ticketView, traceView } from '../tickets/views.js';
import { problem } from './problems.js';

const pageOf = (item: z.ZodType) =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('Pass it as cursor, until it is null.') });

const SCHEMAS = {
  Ticket: ticketView,
  Trace: traceView,
  Review: reviewView,
  ReviewPage: pageOf(reviewView),
  Failure: failureView,
  FailurePage: pageOf(failureView),
  Receipt: z.object({ ticketId: z.uuid().optional() }),
  Problem: problem,
};

const uri = (name: string) => `#/components/schemas/${name}`;

interface Route {
  readonly summary: string;
  readonly returns?: keyof typeof SCHEMAS;
  readonly status?: number;
  /** Beside those for a bad request or a bad token. */
  readonly problems?: Readonly<Record<number, string>>;
}

export function Documented({ summary, returns, status = 200, problems = {} }: Route) {
  const content = { 'application/problem+json': { schema: { $ref: uri('Problem') } } };
  return applyDecorators(
    ApiOperation({ summary }),
    ApiResponse({ status, description: summary, ...(returns && { schema: { $ref: uri(returns) } }) }),
    ...Object.entries({ 400: 'The detail names the field.', 401: 'Not authenticated.', ...problems }).map(
      ([code, description]) => ApiResponse({ status: Number(code), description, content }),
    ),
  );
}

/** Serves the document at `/openapi.json`, and a page to try it on at `/docs`. */
export function serveOpenApi(app: INestApplication): void {
  const document = (): OpenAPIObject => {
    const registry = z.registry<{ id: string }>();
    for (const [id, schema] of Object.entries(SCHEMAS)) registry.add(schema, { id });
    const { schemas } = z.toJSONSchema(registry, { target: 'openapi-3.0', uri });
    for (const schema of Object.values(schemas)) delete schema.$id;

    const base = new DocumentBuilder().setTitle('Deskhand').setVersion(VERSION).addBearerAuth({ type: 'http' }).build();
    const made = SwaggerModule.createDocument(app, base);
    Object.assign(made.components!.schemas!, schemas);
    return made;
  };
  SwaggerModule.setup('docs', app, document, { jsonDocumentUrl: 'openapi.json', raw: ['json'] });
}
