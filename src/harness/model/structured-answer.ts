import { z } from 'zod';
import { parseJson } from '../../platform/json.js';
import { codedError, data, type CodedError, type Data } from '../result.js';
import { describeIssues } from '../tools/validation.js';

/** Reads JSON that a model wrote, in a code fence or not. The error's message is fit to send back to it as a request for repair. */
export function readStructured<T>(text: string, schema: z.ZodType<T>): Data<T> | CodedError {
  let value: unknown;
  try {
    value = parseJson(text.replace(/^```(?:json)?\s|\s```$/g, ''));
  } catch {
    return codedError('invalid_result', 'that is not valid JSON');
  }
  const result = schema.safeParse(value);
  return result.success ? data(result.data) : codedError('invalid_result', describeIssues(result.error));
}

const anyObject = z.looseObject({});

/** A tool's arguments as a model wrote them. For a tool that takes none, some write nothing. */
export const readArguments = (text: string) => readStructured(text || '{}', anyObject);
