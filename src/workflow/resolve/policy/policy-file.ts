import { z } from 'zod';
import { actionType } from '../../../actions/kinds.js';
import { isRecord } from '../../../platform/json.js';
import { argumentSources } from '../../../platform/conditions.js';
import type { Layers } from '../../../platform/settings/overlay.js';
import type { YamlFile } from '../../../platform/settings/yaml-file.js';
import { SetupError } from '../../../platform/setup-error.js';
import { inEnglish } from '../../../sentences/sentences.js';
import { limitsSchema } from './limits.js';
import type { Limits } from './limits.js';

const ruleSchema = z
  .strictObject({
    id: z.string().min(1),
    when: z.string().optional(),
    action: actionType.optional(),
    /** In the place of `action`: a write tool of the shop's own. `say` announces it. */
    tool: z.string().optional(),
    arguments: argumentSources,
    /** What the tool pays out, in minor units of the order's currency. A string is CEL. */
    pays: z.union([z.string(), z.int().min(0)]).optional(),
    role: z.enum(['reviewer', 'lead']).optional(),
    say: z.string().optional(),
    /** Like `say`, for a question: the customer's next message continues the request. */
    ask: z.string().optional(),
    handoff: z.string().regex(/^\w+$/, 'a reason has only letters, digits and _').optional(),
  })
  .refine((rule) => rule.action ?? rule.tool ?? rule.say ?? rule.ask ?? rule.handoff, inEnglish('rule_does_nothing'))
  .refine((rule) => !(rule.ask && (rule.action ?? rule.say ?? rule.handoff)), inEnglish('rule_asks_only'))
  .refine(
    (rule) => !rule.tool || (rule.say && !rule.action),
    'a rule with a tool needs a say that announces it, and no action',
  )
  .refine((rule) => rule.tool ?? Object.keys(rule.arguments).length === 0, 'only a rule with a tool has arguments')
  .refine((rule) => rule.tool ?? rule.pays === undefined, 'only a rule with a tool has pays')
  .refine((rule) => !rule.role || (rule.action ?? rule.tool), inEnglish('role_without_action'));
export type WrittenRule = z.output<typeof ruleSchema>;

const wholeFile = z.strictObject({ limits: limitsSchema, rules: z.array(ruleSchema).min(1) });
const NEEDED = ['returnDays', 'lateAfterBusinessDays', 'keepUpTo', 'leadFromMultiple'];
const NOT_WHOLE =
  `with a list of rules, this is a whole policy, and needs the limits ${NEEDED.join(', ')}. ` +
  'To change the built-in rules, list yours under rules.add or rules.replace';

const ruleChanges = z.strictObject({
  add: z.array(ruleSchema.safeExtend({ before: z.string() })).nullish(),
  replace: z.array(ruleSchema).nullish(),
  remove: z.array(z.string()).nullish(),
});
const overlayFile = z.strictObject({ limits: limitsSchema, rules: ruleChanges.nullish() });

/** A rule, and how to complain of one of its keys by the file and line where it was written. */
export interface Row {
  readonly rule: WrittenRule;
  readonly problem: (keys: readonly string[], message: string) => string;
}

export interface Table {
  readonly limits: Limits;
  readonly rows: readonly Row[];
}

const rowsAt = (file: YamlFile, path: readonly string[], rules: readonly WrittenRule[]): Row[] =>
  rules.map((written, index) => ({
    rule: written,
    problem: (keys, message) => file.problem([...path, index, ...keys], message),
  }));

/** A file whose `rules` is a list stands by itself. Any other holds what differs from the built-in one. */
export function tableOf({ own, beneath }: Layers): Table {
  const content = own.content ?? {};
  if (!beneath || !isRecord(content)) return wholeTable(own);
  if (Array.isArray(content.rules)) {
    const given = isRecord(content.limits) ? content.limits : {};
    if (NEEDED.every((key) => key in given)) return wholeTable(own);
    throw new SetupError(own.problem(['rules'], NOT_WHOLE));
  }
  const builtIn = wholeTable(beneath);
  const typed = laidOver(isRecord(beneath.content) && beneath.content.limits, content.limits ?? {});
  const { limits, rules } = own.parse(overlayFile, { ...content, limits: typed });
  return { limits, rows: changed(builtIn.rows, rules ?? {}, own) };
}

function wholeTable(file: YamlFile): Table {
  const { limits, rules } = file.parse(wholeFile);
  return { limits, rows: rowsAt(file, ['rules'], rules) };
}

/** Maps are merged key by key, and a null takes a key out. */
export function laidOver(beneath: unknown, own: unknown): unknown {
  if (!isRecord(own)) return own;
  const base = isRecord(beneath) ? beneath : {};
  const keys = Object.keys({ ...base, ...own }).filter((key) => own[key] !== null);
  return Object.fromEntries(keys.map((key) => [key, key in own ? laidOver(base[key], own[key]) : base[key]]));
}

function changed(builtIn: readonly Row[], changes: z.output<typeof ruleChanges>, file: YamlFile): Row[] {
  const [add, replace, remove] = [changes.add ?? [], changes.replace ?? [], changes.remove ?? []];
  const rows = [...builtIn];
  const placeOf = (id: string) => rows.findIndex((row) => row.rule.id === id);
  const problems: string[] = [];
  const touched = new Set<string>();
  const objection = (id: string) => {
    if (placeOf(id) < 0) return `there is no built-in rule ${id}`;
    return touched.has(id) ? `the rule ${id} is changed twice` : void touched.add(id);
  };

  for (const row of rowsAt(file, ['rules', 'replace'], replace)) {
    const objected = objection(row.rule.id);
    if (objected) problems.push(row.problem(['id'], objected));
    else rows[placeOf(row.rule.id)] = row;
  }
  for (const [index, id] of remove.entries()) {
    const isLast = placeOf(id) === rows.length - 1;
    const objected = isLast ? `${id} is the last rule, which can only be replaced` : objection(id);
    if (objected) problems.push(file.problem(['rules', 'remove', index], objected));
  }
  for (const [index, row] of rowsAt(file, ['rules', 'add'], add).entries()) {
    const { id, before } = add[index]!;
    if (placeOf(id) >= 0) problems.push(row.problem(['id'], `there is a rule ${id} already: see rules.replace`));
    else if (placeOf(before) < 0) problems.push(row.problem(['before'], `there is no rule ${before}`));
    else rows.splice(placeOf(before), 0, row);
  }
  if (problems.length > 0) throw new SetupError(...problems);
  return rows.filter((row) => !remove.includes(row.rule.id));
}
