import { z } from 'zod';
import { httpUrl } from '../../../connectors/http.js';
import { mapStrings } from '../../../platform/json.js';
import { argumentTypes, requestHeaders, toolOptions } from '../declaration.js';

export const PLACEHOLDER = /\{([a-z]\w*)\}/gi;
/** A URL's scheme and host, its path, and its query. */
export const URL_PARTS = /^(https?:\/\/[^/\\?#]+)(\/[^?#]*)?(?:\?([^#]*))?$/i;

export function placeholdersIn(value: unknown): string[] {
  const names: string[] = [];
  mapStrings(value, (text) => names.push(...[...text.matchAll(PLACEHOLDER)].map(([, name]) => name!)));
  return names;
}

/** One HTTP request as a tool. The tool has its file's name. */
export const httpDeclaration = toolOptions
  .extend({
    kind: z.literal('http'),
    /** Default: GET for a read, POST for a write. */
    method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']).optional(),
    url: z.string(),
    headers: requestHeaders.default({}),
    arguments: argumentTypes.default({}),
    /** Default: the arguments that the URL does not take. */
    body: z.json().optional(),
    /** The dotted path of the part of the answer that is the result. */
    pick: z.string().min(1).optional(),
  })
  .transform((file) => ({ ...file, method: file.method ?? (file.effect === 'read' ? 'GET' : 'POST') }))
  .superRefine(({ url, method, headers, body, arguments: types }, context) => {
    const refuse = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', message, path });
    const [, origin = '', path = ''] = URL_PARTS.exec(url) ?? [];
    if (/[{}]/.test(origin)) refuse('an argument may stand only in the path or the query', 'url');
    else if (!httpUrl.safeParse(origin).success)
      refuse('expected an http or https URL with no password and no #', 'url');
    for (const [key, value] of Object.entries({ url, body })) {
      for (const name of placeholdersIn(value))
        if (!Object.hasOwn(types, name)) refuse(`there is no argument ${name}`, key);
    }
    for (const name of placeholdersIn(path)) {
      if (types[name]?.endsWith('?')) refuse(`${name} is in the path, so it cannot be optional`, 'url');
    }
    for (const [name, value] of Object.entries(headers)) {
      const takesOne = placeholdersIn(value).some((placeholder) => Object.hasOwn(types, placeholder));
      if (takesOne) refuse('a header takes no argument', 'headers', name);
    }
    if (method === 'GET' && body !== undefined) refuse('a GET has no body', 'body');
    if (method !== 'GET' && body === undefined) return;
    const used = placeholdersIn([url, body]);
    for (const name of Object.keys(types))
      if (!used.includes(name)) refuse('is not used in the request', 'arguments', name);
  });
export type HttpDeclaration = z.output<typeof httpDeclaration>;
