import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CallToolResultSchema, type CallToolRequest, type CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { tooLong } from '../../../connectors/http.js';
import { CallError } from '../../../harness/result.js';
import { DEEPEST, isTooDeep } from '../../../platform/json.js';
import { VERSION } from '../../../platform/package-root.js';
import type { McpDeclaration } from './mcp-declaration.js';
import { callErrorOf, isOverflow, LARGEST_MESSAGE_BYTES, ProtocolError, transportOf } from './transport.js';

const START_WITHIN_MS = 30_000;
const PING_WITHIN_MS = 2000;
const GOODBYE_WITHIN_MS = 1000;
const MOST_PAGES = 50;
/** The caller's signal is the deadline. The SDK would end a request after a minute. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** Annotations and descriptions are not even read, and one tool's odd schema does not spoil the list. */
const toolPage = z.object({
  tools: z.array(z.object({ name: z.string(), inputSchema: z.unknown() })),
  nextCursor: z.string().nullish(),
});

/** One connection to a server, and for stdio the server's process. Every fault is thrown as `CallError`. */
export class McpSession {
  /** False once it has failed. It then ends as soon as the requests under way have. */
  usable = true;
  readonly ended: Promise<void>;
  private readonly client = new Client({ name: 'deskhand', version: VERSION });
  private readonly transport: Transport;
  private readonly started: Promise<void>;
  private markEnded!: () => void;
  private closing = false;
  private overflowed = false;
  private underWay = 0;

  constructor(
    declaration: McpDeclaration,
    directory: string,
    private readonly service: string,
  ) {
    this.ended = new Promise((resolve) => (this.markEnded = resolve));
    this.transport = transportOf(declaration, directory);
    this.client.onclose = () => void this.close();
    // The SDK would leave the request waiting, or ask for the same stream again.
    this.client.onerror = (error) => {
      this.overflowed ||= isOverflow(error);
      if (this.overflowed) void this.close();
    };
    this.started = this.client.connect(this.transport, { timeout: START_WITHIN_MS });
    this.started.catch(() => this.close());
  }

  /** The input schema of each tool that the server has now. */
  async schemas(signal: AbortSignal): Promise<Map<string, unknown>> {
    const schemas = new Map<string, unknown>();
    let cursor: string | undefined;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const request = { method: 'tools/list', params: { cursor } } as const;
      const page = await this.ask(signal, (options) => this.client.request(request, toolPage, options));
      for (const { name, inputSchema } of page.tools) schemas.set(name, inputSchema);
      if (!page.nextCursor) return schemas;
      cursor = page.nextCursor;
    }
    throw new CallError('too_long', `${this.service} lists its tools on more than ${MOST_PAGES} pages`);
  }

  call(params: CallToolRequest['params'], signal: AbortSignal): Promise<CallToolResult> {
    const request = { method: 'tools/call', params } as const;
    return this.ask(signal, (options) => this.client.request(request, CallToolResultSchema, options));
  }

  async close(): Promise<void> {
    this.usable = false;
    if (this.closing) return this.ended;
    this.closing = true;
    if (this.transport instanceof StreamableHTTPClientTransport) {
      const patience = sleep(GOODBYE_WITHIN_MS, undefined, { ref: false });
      await Promise.race([this.transport.terminateSession().catch(() => {}), patience]);
    }
    await this.transport.close().catch(() => {});
    this.markEnded();
  }

  private async ask<T>(signal: AbortSignal, request: (options: RequestOptions) => Promise<T>): Promise<T> {
    // The SDK goes on listening to a signal, and would tell the server to cancel a request that it has answered.
    const own = new AbortController();
    const abort = () => own.abort('the caller no longer waits');
    const aborted = new Promise((_, reject) => own.signal.addEventListener('abort', reject));
    signal.addEventListener('abort', abort);
    if (signal.aborted) abort();
    this.underWay++;
    try {
      await Promise.race([this.started, aborted]);
      const answer = await request({ signal: own.signal, timeout: NO_TIMEOUT });
      if (!isTooDeep(answer)) return answer;
      throw new ProtocolError('too_long', `${this.service} answered with over ${DEEPEST} levels of JSON`);
    } catch (error) {
      if (this.overflowed) throw tooLong(this.service, LARGEST_MESSAGE_BYTES);
      if (signal.aborted) {
        void this.checkPulse();
        throw new CallError('timeout', `${this.service} did not answer in time`);
      }
      const fault = callErrorOf(error, this.service);
      if (!(fault instanceof ProtocolError)) this.usable = false;
      throw fault;
    } finally {
      signal.removeEventListener('abort', abort);
      this.underWay--;
      this.closeIfSpent();
    }
  }

  /** One slow tool does not cost the others their server. A server that answers nothing is given up. */
  private async checkPulse(): Promise<void> {
    try {
      await this.started;
      await this.client.ping({ timeout: PING_WITHIN_MS });
    } catch (error) {
      if (!(callErrorOf(error, this.service) instanceof ProtocolError)) this.usable = false;
      this.closeIfSpent();
    }
  }

  private closeIfSpent(): void {
    if (!this.usable && this.underWay === 0) void this.close();
  }
}
