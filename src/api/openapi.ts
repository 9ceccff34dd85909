import { applyDecorators } from '@nestjs/common';
import type { INestApplication } from '@nestjs/common';
import { ApiOperation, ApiResponse, DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { account } from '../accounts/accounts.js';
import { apiToken } from '../accounts/api-tokens.js';
import { LINK_PURPOSES } from '../accounts/links.js';
import { ROLES } from '../accounts/roles.js';
import { SESSION_ENDS } from '../accounts/session-ends.js';
import { automationView, autoSendView } from '../features/auto-send/automation-report.js';
import { unattendedReply } from '../features/auto-send/unattended.js';
import { answerForm, orderView } from '../features/desk/order-view.js';
import { shadowPair } from '../features/desk/shadow-pairs.js';
import { ticketContext } from '../features/desk/ticket-context.js';
import { ticketRow } from '../features/desk/ticket-list.js';
import { actionKindView, failureView, reviewView, ticketView, traceView } from '../features/desk/views.js';
import { insights } from '../features/insights/insights.js';
import { releasesView } from '../features/rollout/release-report.js';
import { STUDIO_SCHEMAS } from '../features/studio/views.js';
import { explanationView } from '../features/trace/explanation.js';
import { waitsView } from '../features/waits/waits.js';
import { outline } from '../graph/run-history.js';
import { evidenceItem } from '../platform/journal/evidence-store.js';
import { VERSION } from '../platform/package-root.js';
import { sloView } from '../slo/slo-report.js';
import { CHANNELS } from '../tickets/channels.js';
import { editFlag } from '../workflow/review/edit-check.js';
import { problem } from './problems.js';

const pageOf = (item: z.ZodType) =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('Pass it as cursor, until it is null.') });

const listOf = (item: z.ZodType) => z.object({ items: z.array(item) });

const SCHEMAS = {
  Ticket: ticketView,
  TicketName: z.object({ id: z.uuid(), externalId: z.string() }),
  TicketRow: ticketRow,
  TicketPage: pageOf(ticketRow),
  TicketContext: ticketContext,
  Order: orderView,
  Orders: listOf(orderView),
  AnswerForm: answerForm,
  Counts: z.object({ queue: z.int(), handoffs: z.int(), shadow: z.boolean().describe('Whether shadow mode is on.') }),
  ActionKinds: listOf(actionKindView),
  Viewers: listOf(z.string()),
  Trace: traceView,
  Explanation: explanationView,
  EvidenceList: listOf(evidenceItem),
  Outlines: listOf(outline),
  EditFlags: listOf(editFlag),
  Pauses: listOf(z.object({ channel: z.enum(CHANNELS), pausedBy: z.string(), pausedAt: z.iso.datetime() })),
  Insights: insights,
  Slo: sloView,
  Releases: releasesView,
  ...STUDIO_SCHEMAS,
  AutoSend: autoSendView,
  Automation: automationView,
  UnattendedPage: pageOf(unattendedReply),
  Waits: waitsView,
  ShadowPage: pageOf(shadowPair),
  Caller: z.object({
    name: z.string(),
    roles: z.array(z.enum(ROLES)),
    csrfToken: z.string().optional().describe('For a session: send it as x-csrf-token.'),
    hasPassword: z.boolean().optional(),
  }),
  SessionEnding: z.object({ reason: z.enum(SESSION_ENDS).nullable() }),
  Link: z.object({ purpose: z.enum(LINK_PURPOSES), account: z.string().nullable() }),
  Account: account,
  Accounts: listOf(account),
  Invitation: z.object({
    path: z.string().describe('On this host. It works once, within a day.'),
    url: z.string().nullable().describe('The path under publicUrl, if that is set.'),
  }),
  ApiTokens: listOf(apiToken),
  NewToken: z.object({ token: z.string() }),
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
  const swaggerOptions = { validatorUrl: null };
  SwaggerModule.setup('docs', app, document, { jsonDocumentUrl: 'openapi.json', raw: ['json'], swaggerOptions });
}
