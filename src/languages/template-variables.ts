import type { Liquid, Template } from 'liquidjs';

/** Variables that are shown to the customer, and so are facts. */
export const SHOWN = [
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
export const CHOOSING = ['status', 'problem', 'type', 'untracked', 'refundTo', 'missing', 'topic', 'sorry'] as const;
export const FRAMING = ['name', 'signature'] as const;
export const VARIABLES: readonly string[] = [...SHOWN, ...CHOOSING, ...FRAMING];

export type Variable = (typeof SHOWN | typeof CHOOSING | typeof FRAMING)[number];
export type Value = string | boolean | null | undefined;
export type Values = Partial<Record<Variable, Value | readonly string[] | readonly Record<string, Value>[]>>;

/** A sentence that is given one of these, and passes over it, would mislead. */
export const ESSENTIAL: readonly Variable[] = ['refundTo', 'fee', 'bonus', 'due', 'code'];

/** What each row of a list has. */
const FIELDS = new Map([
  ['parcels', ['carrier', 'trackingNumber', 'trackingUrl', 'event', 'eventOn', 'expectedOn']],
  ['claims', ['type', 'status', 'amount', 'refundTo', 'items', 'on', 'expectedOn']],
  ['variants', ['label', 'available', 'price', 'restockOn']],
]);
const LIQUIDS_OWN = ['size', 'first', 'last'];

/** The statements that code says by name, whatever the policy, and what it gives each. */
const SAID_BY_CODE = new Map<string, readonly Variable[]>([
  ['article', ['article']],
  ['product', ['product', 'article', 'variants']],
  ['order_details', ['order', 'allItems', 'amount']],
  ['passed_on', ['topic']],
  ['already_done', ['type', 'order', 'amount', 'claims']],
  ['complaint', []],
  ['greeting', []],
  ['attachment', []],
  ['withdrawal', []],
  ['too_late_to_withdraw', []],
  ['colleague', []],
  ['colleague_for_the_rest', []],
]);
export const REQUIRED = [...SAID_BY_CODE.keys(), 'order_status', 'action_dropped'];

const NOT_OF_A_CASE: readonly string[] = [...FRAMING, 'article', 'product', 'variants', 'topic', 'type', 'count'];
const OF_A_CASE = VARIABLES.filter((variable) => !NOT_OF_A_CASE.includes(variable));

/** What a statement can be given. `byRule` says whether a rule of the policy names it. */
export function givenTo(statement: string, byRule: boolean): readonly string[] {
  const byCode = statement === 'more_items' ? ['count'] : SAID_BY_CODE.get(statement);
  if (!byCode) return statement.startsWith('earlier_') ? [...OF_A_CASE, 'type'] : OF_A_CASE;
  return [...byCode, 'sorry', ...(byRule ? OF_A_CASE : [])];
}

/** A sentence for each variable or field in the template that never has a value there. */
export function neverGiven(liquid: Liquid, template: Template[], text: string, given: readonly string[]): string[] {
  const loops = [...text.matchAll(/\bfor\s+(\w+)\s+in\s+(\w+)/g)];
  const globals = liquid.globalVariablesSync(template);
  const fieldsOf = (root: string): readonly string[] => {
    if (globals.includes(root)) return FIELDS.get(root) ?? [];
    const lists = loops.flatMap(([, row, list]) => (row === root && FIELDS.has(list!) ? [FIELDS.get(list!)!] : []));
    // What was assigned may come from any list.
    return (lists.length > 0 ? lists : [...FIELDS.values()]).flat();
  };
  const fields = liquid.variableSegmentsSync(template).flatMap(([root, ...steps]) => {
    if (typeof root !== 'string' || root === 'forloop') return [];
    const known = [...fieldsOf(root), ...LIQUIDS_OWN];
    const stray = steps.find((step) => typeof step === 'string' && !known.includes(step));
    return typeof stray === 'string' ? [`there is no variable ${root}.${stray}`] : [];
  });
  const anyField = [...FIELDS.values(), LIQUIDS_OWN].flat();
  const filtered = [...text.matchAll(/\|\s*(?:where|map|sort|find|reject):\s*['"](\w+)['"]/g)].flatMap(([, field]) =>
    anyField.includes(field!) ? [] : [`no list has a field ${field}`],
  );
  const absent = globals.filter((name) => !given.includes(name)).map((name) => `this template is never given ${name}`);
  return [...new Set([...absent, ...fields, ...filtered])];
}
