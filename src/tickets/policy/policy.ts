import { z } from 'zod';
import { actionType } from '../../connectors/shops/shop.js';
import { Conditions } from '../../platform/conditions.js';
import type { YamlFile } from '../../platform/settings/yaml-file.js';
import { SetupError } from '../../platform/setup-error.js';
import { majorAmounts } from '../money.js';
import { FACT_SHAPES, type PolicyFacts } from './policy-facts.js';

const rule = z
  .strictObject({
    id: z.string().min(1),
    when: z.string().optional(),
    action: actionType.optional(),
    say: z.string().optional(),
    /** Like `say`, for a question: the customer's next message continues the request. */
    ask: z.string().optional(),
    handoff: z.string().regex(/^\w+$/, 'a reason has only letters, digits and _').optional(),
  })
  .refine((each) => each.action ?? each.say ?? each.ask ?? each.handoff, 'a rule needs an action, say, ask or handoff')
  .refine((each) => !(each.ask && (each.action ?? each.say ?? each.handoff)), 'a rule that asks does nothing else');
export type Rule = z.output<typeof rule>;

const policyFile = z.strictObject({
  limits: z.strictObject({
    returnDays: z.int().min(0),
    lateAfterBusinessDays: z.int().positive().max(60),
    keepUpTo: majorAmounts,
    leadFromMultiple: z.number().min(0),
  }),
  rules: z.array(rule).min(1),
});

export type Limits = z.output<typeof policyFile>['limits'];

/** An ordered decision table. */
export class Policy {
  readonly limits: Limits;
  private readonly rows: { rule: Rule; matches: (facts: PolicyFacts) => boolean }[];

  /** Throws a `SetupError` for a condition that is wrong, a statement with no template, or a table with a gap. */
  constructor(file: YamlFile, hasTemplate: (name: string) => boolean) {
    const { limits, rules } = file.parse(policyFile);
    const conditions = new Conditions(FACT_SHAPES);
    const problems: string[] = [];
    this.limits = limits;
    this.rows = rules.map((each, index) => {
      const complain = (key: string, message: string) => problems.push(file.problem(['rules', index, key], message));
      for (const key of ['say', 'ask'] as const) {
        if (each[key] && !hasTemplate(each[key])) complain(key, `not every language has a template for ${each[key]}`);
      }
      if ((each.when === undefined) !== (index === rules.length - 1)) {
        complain('when', 'the last rule must have no condition, and every other must have one');
      }
      const matches = each.when === undefined ? () => true : conditions.compile(each.when, (m) => complain('when', m));
      return { rule: each, matches };
    });
    if (problems.length > 0) throw new SetupError(...problems);
  }

  decide(facts: PolicyFacts): Rule {
    return this.rows.find(({ matches }) => matches(facts))!.rule;
  }
}
