import { Liquid } from 'liquidjs';
import type { Template } from 'liquidjs';
import { z } from 'zod';
import type { YamlFile } from '../platform/settings/yaml-file.js';
import { allOf, SetupError } from '../platform/setup-error.js';
import { messageOf } from '../platform/text.js';
import { neverGiven, VARIABLES } from './template-variables.js';
import type { Values } from './template-variables.js';

const templateFile = z
  .strictObject({
    locale: z
      .string()
      .refine((tag) => /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$/.test(tag), 'expected a tag such as en-GB'),
    greeting: z.string(),
    closing: z.string(),
    statements: z.record(z.string(), z.string().min(1)).nullable(),
  })
  .partial();

// With `templates` set, a template cannot include a file from the disk. The limit ends a loop over a huge range.
const liquid = new Liquid({ strictFilters: true, jsTruthy: true, templates: {}, memoryLimit: 1e7 });

/** One template, and where it was written. */
export class Sentence {
  readonly uses: ReadonlySet<string>;
  private readonly template: Template[];

  constructor(
    readonly text: string,
    readonly problem: (message: string) => string,
  ) {
    try {
      this.template = liquid.parse(text);
      this.uses = new Set(liquid.globalVariablesSync(this.template));
    } catch (error) {
      throw new SetupError(problem(messageOf(error)));
    }
    const unknown = [...this.uses].filter((name) => !VARIABLES.includes(name));
    if (unknown.length > 0) throw new SetupError(...unknown.map((name) => problem(`there is no variable ${name}`)));
  }

  render(values: Values): string {
    return String(liquid.renderSync(this.template, values)).trim();
  }

  /** The problem with each variable that would always be blank, where only `given` have values. */
  blanks(given: readonly string[]): string[] {
    return neverGiven(liquid, this.template, this.text, given).map(this.problem);
  }
}

export interface TemplateFile {
  readonly locale?: string;
  readonly greeting?: Sentence;
  readonly closing?: Sentence;
  readonly statements: ReadonlyMap<string, Sentence>;
}

/** Throws a `SetupError` with every mistake in the file. It need not be complete. */
export function templatesIn(file: YamlFile): TemplateFile {
  const { locale, statements, ...frame } = file.parse(templateFile, file.content ?? {});
  const written = [
    ...Object.entries(frame).map(([name, text]) => ({ name, text, path: [name] })),
    ...Object.entries(statements ?? {}).map(([name, text]) => ({ name, text, path: ['statements', name] })),
  ];
  const compiled = allOf(
    written.map(
      ({ name, text, path }) =>
        () =>
          [name, new Sentence(text, (message) => file.problem(path, message))] as const,
    ),
  );
  const framing = Object.keys(frame).length;
  return { locale, ...Object.fromEntries(compiled.slice(0, framing)), statements: new Map(compiled.slice(framing)) };
}
