import { blanker, type Blank } from '../../platform/blanker.js';
import { withoutSecrets } from '../../platform/secrets.js';
import { storable } from '../../platform/text.js';

const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential|cookie|session|dsn|database_url|(^|[_-])pin$/i;

/** Keeps what a program or a server was given, such as its variables or headers, out of what it says back. */
export class Blanking {
  /** For logs and messages. Any value may be a secret, so each is replaced by its name. */
  readonly text: Blank;
  private readonly secrets: Blank;

  constructor(given: Readonly<Record<string, string>>) {
    const entries = Object.entries(given);
    this.text = replacer(entries);
    this.secrets = replacer(entries.filter(([name]) => SECRET_NAME.test(name)));
  }

  /** For a result, which may rightly hold a given URL or region. Only values that are named like secrets go. */
  result(value: unknown): unknown {
    return JSON.parse(JSON.stringify(value ?? null), (_key, part: unknown) =>
      typeof part === 'string' ? this.secrets(part) : part,
    );
  }
}

function replacer(given: readonly (readonly [name: string, value: string])[]): Blank {
  const blank = blanker(given.map(([name, value]) => [`[${name}]`, value]));
  return (text) => withoutSecrets(blank(storable(text)));
}
