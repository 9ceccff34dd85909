import { CallError } from '../../harness/result.js';
import { blanker, type Blank } from '../../platform/blanker.js';
import { mapStrings } from '../../platform/json.js';
import type { Environment } from '../../platform/settings/settings-file.js';

const VARIABLE = /\$\{(\w+)\}/g;
/** A shorter value, such as a port or `true`, is no secret, and turns up in results by chance. */
const SHORTEST_SECRET = 8;

/** A file's content with a harmless value for each variable, so that it can be checked where they are not set. */
export const withStandIns = (content: unknown): unknown =>
  mapStrings(content, (text, key) =>
    text.replace(VARIABLE, (_, _name, at: number) => (key === 'url' && at === 0 ? 'http://variable.invalid' : '1')),
  );

/** The variables of one file, from this process's environment. */
export class Variables {
  /** The file's content with them filled in. */
  readonly content: unknown;
  private readonly blank: Blank;

  /** Throws `CallError` with the names of those that are not set. */
  constructor(file: { name: string; content: unknown }, environment: Environment) {
    const used = new Map<string, string>();
    this.content = mapStrings(file.content, (text) =>
      text.replace(VARIABLE, (_, name: string) => used.set(name, environment[name] ?? '').get(name)!),
    );
    const missing = [...used.keys()].filter((name) => !used.get(name));
    if (missing.length > 0) {
      const names = missing.length > 1 ? `variables ${missing.join(', ')} are` : `variable ${missing[0]} is`;
      throw new CallError('not_configured', `${file.name}: the ${names} not set`);
    }
    const secrets = [...used].filter(([, value]) => value.length >= SHORTEST_SECRET);
    this.blank = blanker(secrets.map(([name, value]) => [`\${${name}}`, value]));
  }

  /** Puts a variable's name where the other side has repeated its value. */
  conceal<T>(value: T): T {
    return mapStrings(value, this.blank) as T;
  }
}
