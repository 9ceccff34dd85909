import { Liquid } from 'liquidjs';
import type { Template } from 'liquidjs';
import { z } from 'zod';
import { formatter } from '../orders/formatters.js';
import { formatMoney } from '../orders/money.js';
import type { YamlFile } from '../platform/settings/yaml-file.js';
import { SetupError } from '../platform/setup-error.js';
import { messageOf } from '../platform/text.js';
import type { Fact, Statement } from '../tickets/statement.js';

/** Variables that are shown to the customer, and so are facts. */
const SHOWN = [
  'order',
  'amount',
  'items',
  'allItems',
  'unshippedItems',
  'deliveredOn',
  'shippedOn',
  'returnDays',
  'quotedNumber',
  'recentOrders',
  'article',
  'parcels',
  'claims',
  'count',
  'due',
  'fee',
  'bonus',
  'address',
  'code',
  'newItems',
  'options',
  'inStock',
  'restockOn',
  'statusUrl',
  'product',
  'variants',
] as const;
/** Variables that only choose between wordings. */
const CHOOSING = ['status', 'problem', 'type', 'untracked', 'refundTo', 'missing', 'topic', 'sorry'] as const;
const FRAMING = ['name', 'signature'] as const;
const VARIABLES: readonly string[] = [...SHOWN, ...CHOOSING, ...FRAMING];

type Value = string | boolean | null | undefined;
export type Values = Partial<
  Record<
    (typeof SHOWN | typeof CHOOSING | typeof FRAMING)[number],
    Value | readonly string[] | readonly Record<string, Value>[]
  >
>;

/** The statements that code says by name, whatever the policy. */
const REQUIRED = [
  'order_status',
  'article',
  'complaint',
  'greeting',
  'attachment',
  'withdrawal',
  'too_late_to_withdraw',
  'already_done',
  'action_dropped',
  'colleague',
  'colleague_for_the_rest',
];

const templateFile = z.strictObject({
  locale: z
    .string()
    .refine((tag) => /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$/.test(tag), 'expected a tag such as en-GB'),
  greeting: z.string(),
  closing: z.string(),
  statements: z.record(z.string(), z.string().min(1)),
});

// With `templates` set, a template cannot include a file from the disk.
const liquid = new Liquid({ strictFilters: true, jsTruthy: true, templates: {} });

/** One language's templates, and its way of writing money, dates and lists. */
export class Wording {
  private readonly locale: string;
  private readonly frame: Record<'greeting' | 'closing', Template[]>;
  private readonly statements: ReadonlyMap<string, Template[]>;

  /** `writtenIn` replaces the file's own locale, for a draft that a model will translate. */
  constructor(
    private readonly file: YamlFile,
    writtenIn?: string,
  ) {
    const { locale, greeting, closing, statements } = file.parse(templateFile);
    const problems = REQUIRED.filter((name) => !(name in statements)).map((name) =>
      file.problem(['statements'], `the statement ${name} is missing`),
    );
    const parse = (source: string, ...path: string[]) => {
      try {
        const template = liquid.parse(source);
        const used = liquid.globalVariablesSync(template);
        const unknown = used.filter((name) => !VARIABLES.includes(name));
        problems.push(...unknown.map((name) => file.problem(path, `there is no variable ${name}`)));
        return template;
      } catch (error) {
        problems.push(file.problem(path, messageOf(error)));
        return [];
      }
    };
    this.locale = writtenIn ?? locale;
    this.frame = { greeting: parse(greeting, 'greeting'), closing: parse(closing, 'closing') };
    this.statements = new Map(
      Object.entries(statements).map(([name, text]) => [name, parse(text, 'statements', name)]),
    );
    if (problems.length > 0) throw new SetupError(...problems);
  }

  has(name: string): boolean {
    return this.statements.has(name);
  }

  /** The problem, if there is such a statement and it leaves the variable out. */
  omission(name: string, variable: string): string[] {
    const template = this.statements.get(name);
    if (!template || liquid.globalVariablesSync(template).includes(variable)) return [];
    return [this.file.problem(['statements', name], `${name} must state its ${variable}`)];
  }

  /** `source` says where the values come from. */
  say(name: string, values: Values = {}, source = ''): Statement {
    const template = this.statements.get(name)!;
    const text = render(template, { ...values, sorry: true });
    const used = new Set(liquid.globalVariablesSync(template));
    const shown = SHOWN.filter((variable) => used.has(variable)).flatMap((variable): (readonly [string, Value])[] => {
      const value = values[variable];
      return typeof value === 'object' && value
        ? value.flatMap((row) => (typeof row === 'string' ? [] : Object.entries(row)))
        : [[variable, value] as const];
    });
    const facts = shown.flatMap(([variable, value]): Fact[] => {
      const isFact =
        typeof value === 'string' && value && text.includes(value) && !CHOOSING.some((c) => c === variable);
      return isFact ? [{ name: variable, value, source }] : [];
    });
    const plain = used.has('sorry') ? render(template, values) : text;
    return { text, ...(plain !== text && { plain }), facts, verbatim: false };
  }

  /** Puts the greeting before a body, and the sign-off after it. */
  letter(body: string, values: Pick<Values, 'name' | 'signature'>): string {
    return [render(this.frame.greeting, values), body, render(this.frame.closing, values)].filter(Boolean).join('\n\n');
  }

  money(amount: number, currency: string): string {
    return formatMoney(amount, currency, this.locale);
  }

  /** A date with no time of day is the same day everywhere. */
  day(time: string, timeZone: string): string {
    const options = { dateStyle: 'long', timeZone: time.length === 10 ? 'UTC' : timeZone } as const;
    return formatter(Intl.DateTimeFormat, this.locale, options).format(new Date(time));
  }

  /** `more` counts those that are left out. */
  list(items: readonly string[], more = 0): string {
    const count = String(more);
    const rest = more === 0 ? [] : [this.has('more_items') ? this.say('more_items', { count }).text : `… (+${count})`];
    return formatter(Intl.ListFormat, this.locale, {}).format([...items, ...rest]);
  }
}

const render = (template: Template[], values: Values) => String(liquid.renderSync(template, values)).trim();
