import { CallError } from '../../../harness/result.js';
import { mapStrings } from '../../../platform/json.js';
import { PLACEHOLDER, placeholdersIn, URL_PARTS, type HttpDeclaration } from './http-declaration.js';

export type Arguments = Readonly<Record<string, unknown>>;

/** The URL with the arguments in it, encoded. Throws `CallError` for a value that would lead to another path. */
export function urlOf(template: string, args: Arguments): string {
  const [, origin, path = '', query = ''] = URL_PARTS.exec(template)!;
  const fill = (text: string) => text.replace(PLACEHOLDER, (_, name: string) => encode(args[name]));
  const segments = path.split('/').map((segment) => {
    const [name] = placeholdersIn(segment);
    const filled = fill(segment);
    // Some servers decode a slash before they resolve the dots beside it.
    if (name && (filled === '' || filled.split(/%2f|%5c/i).some((part) => /^(\.|%2e){1,2}(%3b.*)?$/i.test(part)))) {
      throw new CallError('invalid_arguments', `${name}: a part of a path cannot be empty, "." or ".."`);
    }
    return filled;
  });
  const given = query
    .split('&')
    .filter((pair) => pair && placeholdersIn(pair).every((name) => args[name] !== undefined));
  return `${origin}${segments.join('/')}${given.length > 0 ? '?' : ''}${given.map(fill).join('&')}`;
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
/** Through UTF-8, which mends a lone surrogate. */
const encode = (value: unknown) => encodeURIComponent(Buffer.from(textOf(value)).toString());

/** A string that is one `{argument}` and no more becomes its value, with its type. */
export function bodyOf({ method, url, body }: HttpDeclaration, args: Arguments): string | undefined {
  if (body === undefined) {
    const rest = Object.entries(args).filter(([name]) => !placeholdersIn(url).includes(name));
    return method === 'GET' || rest.length === 0 ? undefined : JSON.stringify(Object.fromEntries(rest));
  }
  return JSON.stringify(
    mapStrings(body, (text) => {
      const [first] = placeholdersIn(text);
      if (first && text === `{${first}}`) return args[first];
      return text.replace(PLACEHOLDER, (_, name: string) => textOf(args[name]));
    }),
  );
}
