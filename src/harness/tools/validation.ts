import { z } from 'zod';
import { oncePer } from '../../platform/once-per.js';
import { CallError, codedError, data, type CodedError, type Data } from '../result.js';

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map((issue) => (issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message))
    .join('; ');
}

const strictOf = oncePer((schema: z.ZodObject) => schema.strict());

/** Refuses missing and extra arguments. Numbers and booleans that were written as strings are taken as meant. */
export function validateArguments(schema: z.ZodObject, args: unknown): Data<Record<string, unknown>> | CodedError {
  const strict = strictOf(schema);
  let result = strict.safeParse(args);
  if (!result.success) result = strict.safeParse(result.error.issues.reduce(coerce, structuredClone(args)));
  return result.success ? data(result.data) : codedError('invalid_arguments', describeIssues(result.error));
}

function coerce(args: unknown, issue: z.core.$ZodIssue): unknown {
  const key = issue.path.at(-1);
  if (issue.code !== 'invalid_type' || key === undefined) return args;
  type Holder = Record<PropertyKey, unknown>;
  const holder = issue.path.slice(0, -1).reduce((parent, step) => parent[step] as Holder, args as Holder);
  const value = holder[key];
  if (issue.expected === 'number' && typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value)) {
    holder[key] = Number(value);
  }
  if (issue.expected === 'boolean' && (value === 'true' || value === 'false')) holder[key] = value === 'true';
  return args;
}

export function validateResult<T>(schema: z.ZodType<T>, value: unknown, source: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new CallError('invalid_result', `${source} gave a result of the wrong shape: ${describeIssues(result.error)}`);
}

/** A schema as model providers take it. */
export const jsonSchemaOf = oncePer((schema: z.ZodType): Readonly<Record<string, unknown>> => {
  const { $schema: _, ...rest } = z.toJSONSchema(schema);
  return rest;
});
