import { z } from 'zod';
import { parseJson } from '../../platform/json.js';
import { codedError, data, type CodedError, type Data } from '../result.js';
import { describeIssues } from '../tools/validation.js';
import type { RequestedCall } from './chat.js';

export const unfenced = (text: string): string => text.replace(/^```(?:json)?\s|\s```$/g, '');

/** Reads JSON that a model wrote, in a code fence or not. The error's message is fit to send back to it as a request for repair. */
export function readStructured<T>(text: string, schema: z.ZodType<T>): Data<T> | CodedError {
  let value: unknown;
  try {
    value = parseJson(unfenced(text));
  } catch {
    return codedError('invalid_result', 'that is not valid JSON');
  }
  const result = schema.safeParse(value);
  return result.success ? data(result.data) : codedError('invalid_result', describeIssues(result.error));
}

const anyObject = z.looseObject({});

/** A tool's arguments as a model wrote them. For a tool that takes none, some write nothing. */
export const readArguments = (text: string) => readStructured(text || '{}', anyObject);

/** A call as it may be sent back. Servers parse the earlier calls, and refuse the whole request for a broken one. */
export function wellFormed({ name, arguments: text }: RequestedCall) {
  const args = readArguments(text);
  return { name: name.replace(/[^\w-]/g, '_').slice(0, 64) || '_', arguments: args.kind === 'data' ? args.data : {} };
}
