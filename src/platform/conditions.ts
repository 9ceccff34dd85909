import { Environment } from '@marcbachmann/cel-js';
import { messageOf } from './text.js';

type Variables = Readonly<Record<string, unknown>>;

/** A CEL type, such as `bool` or `list<string>`, or the fields of an object. */
export type Shape = string | { readonly [field: string]: Shape };

/** Conditions that operators write, in CEL, over a fixed set of variables. One that is not given is `null`. */
export class Conditions {
  private readonly environment = new Environment();
  private readonly blanks: Variables;

  constructor(variables: Readonly<Record<string, Shape>>) {
    for (const [name, shape] of Object.entries(variables)) {
      this.environment.registerVariable(typeof shape === 'string' ? { name, type: shape } : { name, schema: shape });
    }
    this.blanks = Object.fromEntries(Object.keys(variables).map((name) => [name, null]));
  }

  /** The test throws where the condition cannot be evaluated. After a complaint, it must not be used. */
  compile(source: string, complain: (message: string) => void): (variables: Variables) => boolean {
    const { valid, type, error } = this.environment.check(source);
    if (!valid) complain(`in the condition: ${firstLine(error)}`);
    else if (type !== 'bool' && type !== 'dyn') complain(`the condition gives a ${type}, not true or false`);
    const evaluate = valid ? this.environment.parse(source) : undefined;
    return (variables) => {
      let result: unknown;
      try {
        result = evaluate?.({ ...this.blanks, ...variables });
      } catch (cause) {
        throw new Error(`the condition "${source}" failed: ${firstLine(cause)}`, { cause });
      }
      if (typeof result !== 'boolean') throw new Error(`the condition "${source}" gave neither true nor false`);
      return result;
    };
  }
}

const firstLine = (error: unknown) => messageOf(error).split('\n')[0];
