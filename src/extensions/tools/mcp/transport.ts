import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { NotSent } from '../../../connectors/http.js';
import { CallError } from '../../../harness/result.js';
import { AnswerTooLong, cappedFetch } from '../../../platform/capped-fetch.js';
import type { McpDeclaration } from './mcp-declaration.js';

export const LARGEST_MESSAGE_BYTES = 4 * 1024 * 1024;

export function transportOf({ command = [], env, url, headers }: McpDeclaration, cwd: string): Transport {
  if (url)
    return new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers },
      fetch: cappedFetch(LARGEST_MESSAGE_BYTES),
    });
  const [program = '', ...args] = command;
  // What a server writes to stderr can hold its secrets, so it stays out of our log.
  return new StdioClientTransport({
    command: program,
    args,
    env,
    cwd,
    stderr: 'ignore',
    maxBufferSize: LARGEST_MESSAGE_BYTES,
  });
}

/** Of a stream of events and of stdio, the SDK tells this only in words. */
export const isOverflow = (error: unknown): boolean =>
  error instanceof AnswerTooLong ||
  (error instanceof Error &&
    /^(SSE stream disconnected: .*the answer is over|ReadBuffer exceeded maximum size)/.test(error.message));

/** The server answered, in the protocol's own terms, so the connection is sound. */
export class ProtocolError extends CallError {}

/** The SDK's errors quote the server's answer and the command, so only their codes are passed on. */
export function callErrorOf(error: unknown, service: string): CallError {
  if (error instanceof CallError) return error;
  if (error instanceof StreamableHTTPError && error.code !== undefined && error.code > 0) {
    const status = error.code;
    const { code, message } = CallError.fromStatus(service, status);
    if (status < 400 || status >= 500 || status === 408 || status === 409) return new CallError(code, message);
    // A server that has restarted answers 404 or 400 to the session that it has forgotten.
    return new NotSent(status === 404 || status === 400 ? 'unavailable' : code, message);
  }
  if (error instanceof McpError) {
    const code: ErrorCode = error.code;
    if (code === ErrorCode.RequestTimeout) return new CallError('timeout', `${service} did not answer in time`);
    if (code === ErrorCode.ConnectionClosed) return new CallError('unavailable', `${service} closed the connection`);
    const kind = code === ErrorCode.InternalError ? 'unavailable' : 'bad_request';
    return new ProtocolError(kind, `${service} answered with the error ${code}`);
  }
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: { code?: unknown } };
  const reason = [code, cause?.code].find((given) => typeof given === 'string' && /^[A-Z_]+$/.test(given));
  if (typeof reason === 'string') return new CallError('unavailable', `${service} cannot be reached (${reason})`);
  return new CallError('unavailable', `${service} gave no answer that can be read`);
}
