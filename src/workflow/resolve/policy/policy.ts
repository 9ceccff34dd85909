import { z } from 'zod';
import { actionType } from '../../../actions/kinds.js';
import { misfits } from '../../../extensions/tools/tool-files.js';
import type { ToolOutline } from '../../../extensions/tools/tool-files.js';
import { fileIn } from '../../../graph/node.js';
import type { Release } from '../../../graph/node.js';
import { wordingsOf } from '../../../languages/wordings.js';
import { argumentSources, Conditions } from '../../../platform/conditions.js';
import type { ComputeArguments } from '../../../platform/conditions.js';
import { oncePer } from '../../../platform/once-per.js';
import { YamlFile } from '../../../platform/settings/yaml-file.js';
import { SetupError } from '../../../platform/setup-error.js';
import { limitsSchema } from './limits.js';
import type { Limits } from './limits.js';
import { FACT_SHAPES } from './policy-facts.js';
import type { PolicyFacts } from './policy-facts.js';

const rule = z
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
  .refine(
    (rule) => rule.action ?? rule.tool ?? rule.say ?? rule.ask ?? rule.handoff,
    'a rule needs an action, say, ask or handoff',
  )
  .refine((rule) => !(rule.ask && (rule.action ?? rule.say ?? rule.handoff)), 'a rule that asks does nothing else')
  .refine(
    (rule) => !rule.tool || (rule.say && !rule.action),
    'a rule with a tool needs a say that announces it, and no action',
  )
  .refine((rule) => rule.tool ?? Object.keys(rule.arguments).length === 0, 'only a rule with a tool has arguments')
  .refine((rule) => rule.tool ?? rule.pays === undefined, 'only a rule with a tool has pays')
  .refine((rule) => !rule.role || (rule.action ?? rule.tool), 'only a rule with an action or a tool has a role');
export type Rule = z.output<typeof rule> & {
  readonly compute?: ComputeArguments;
  readonly computePays?: ComputeArguments;
};
export type ToolRule = Rule & Required<Pick<Rule, 'tool' | 'say' | 'compute' | 'computePays'>>;

export const callsTool = (rule: Rule): rule is ToolRule => rule.tool !== undefined;

const policyFile = z.strictObject({
  limits: limitsSchema,
  rules: z.array(rule).min(1),
});

/** An ordered decision table. */
export class Policy {
  readonly limits: Limits;
  readonly toolRules: readonly ToolRule[];
  private readonly rows: { rule: Rule; matches: (facts: PolicyFacts) => boolean }[];

  /** Throws a `SetupError` for a condition that is wrong, a statement with no template, or a table with a gap. */
  constructor(
    private readonly file: YamlFile,
    hasTemplate: (name: string) => boolean,
  ) {
    const { limits, rules } = file.parse(policyFile);
    const conditions = new Conditions(FACT_SHAPES);
    const problems: string[] = [];
    this.limits = limits;
    this.rows = rules.map((rule, index) => {
      const complain = (key: string, message: string) => problems.push(file.problem(['rules', index, key], message));
      for (const key of ['action', 'say', 'ask'] as const) {
        if (rule[key] && !hasTemplate(rule[key])) complain(key, `not every language has a template for ${rule[key]}`);
      }
      if ((rule.when === undefined) !== (index === rules.length - 1)) {
        complain('when', 'the last rule must have no condition, and every other must have one');
      }
      const matches = rule.when === undefined ? () => true : conditions.compile(rule.when, (m) => complain('when', m));
      if (!rule.tool) return { rule: rule, matches };
      if (rules.some((other) => other !== rule && other.id === rule.id))
        complain('id', 'a rule with a tool needs an id of its own');
      const compute = conditions.compileArguments(rule.arguments, (name, message) =>
        problems.push(file.problem(['rules', index, 'arguments', name], message)),
      );
      const computePays = conditions.compileArguments({ pays: rule.pays ?? 0 }, complain);
      return { rule: { ...rule, compute, computePays }, matches };
    });
    this.toolRules = this.rows.map((row) => row.rule).filter(callsTool);
    if (problems.length > 0) throw new SetupError(...problems);
  }

  /** Throws a `SetupError` unless each rule's tool is a write tool of the shop's own that takes its arguments. */
  checkTools(outlineOf: (name: string) => (ToolOutline & { own: boolean }) | undefined): void {
    const problems = this.rows.flatMap(({ rule: { tool, arguments: given } }, index) => {
      if (!tool) return [];
      const at = (key: string) => (message: string) => this.file.problem(['rules', index, key], message);
      const outline = outlineOf(tool);
      if (!outline) return [at('tool')(`there is no tool ${tool}`)];
      if (outline.effect === 'read') return [at('tool')(`${tool} is a read tool: a call-tool node can call it`)];
      if (!outline.own) return [at('tool')(`${tool} is built in: a rule can call only a tool of your own`)];
      return misfits(tool, outline, Object.keys(given)).map(at('arguments'));
    });
    if (problems.length > 0) throw new SetupError(...problems);
  }

  /** A rule whose outcome hangs on tags that are not known is neither taken nor passed over: a person decides. */
  decide(facts: PolicyFacts): Rule {
    for (const { rule: row, matches } of this.rows) {
      try {
        if (matches(facts)) return row;
      } catch (error) {
        if (facts.items.tags || !row.when?.includes('items.tags')) throw error;
        return { id: row.id, arguments: {}, handoff: 'tags_unknown' };
      }
    }
    throw new Error('the last rule has a condition');
  }
}

export const policyOf = oncePer((release: Release) => {
  const wordings = [...wordingsOf(release).all.values()];
  const file = new YamlFile('policy.yaml', fileIn(release, 'policy.yaml'));
  return new Policy(file, (name) => wordings.every((wording) => wording.has(name)));
});
