import { misfits } from '../../../extensions/tools/tool-files.js';
import type { ToolOutline } from '../../../extensions/tools/tool-files.js';
import type { Release } from '../../../graph/node.js';
import { wordingsOf } from '../../../languages/wordings.js';
import { Conditions } from '../../../platform/conditions.js';
import type { ComputeArguments } from '../../../platform/conditions.js';
import { oncePer } from '../../../platform/once-per.js';
import { layersOf } from '../../../platform/settings/overlay.js';
import { SetupError } from '../../../platform/setup-error.js';
import { inEnglish } from '../../../sentences/sentences.js';
import type { Limits } from './limits.js';
import { FACT_SHAPES } from './policy-facts.js';
import type { PolicyFacts } from './policy-facts.js';
import { tableOf } from './policy-file.js';
import type { Row, Table, WrittenRule } from './policy-file.js';

export type Rule = WrittenRule & {
  readonly compute?: ComputeArguments;
  readonly computePays?: ComputeArguments;
};
export type ToolRule = Rule & Required<Pick<Rule, 'tool' | 'say' | 'compute' | 'computePays'>>;

export const callsTool = (rule: Rule): rule is ToolRule => rule.tool !== undefined;

/** An ordered decision table. */
export class Policy {
  readonly limits: Limits;
  /** In their order. */
  readonly rules: readonly Rule[];
  readonly toolRules: readonly ToolRule[];
  private readonly rows: { rule: Rule; problem: Row['problem']; matches: (facts: PolicyFacts) => boolean }[];

  /** Throws a `SetupError` for a condition that is wrong, a statement with no template, or a table with a gap. */
  constructor({ limits, rows }: Table, hasTemplate: (name: string) => boolean) {
    const conditions = new Conditions(FACT_SHAPES);
    const problems: string[] = [];
    this.limits = limits;
    this.rows = rows.map(({ rule, problem }, index) => {
      const complain = (key: string, message: string) => problems.push(problem([key], message));
      for (const key of ['action', 'say', 'ask'] as const) {
        if (rule[key] && !hasTemplate(rule[key])) complain(key, `not every language has a template for ${rule[key]}`);
      }
      if ((rule.when === undefined) !== (index === rows.length - 1)) {
        complain('when', inEnglish('conditions_misplaced'));
      }
      const matches = rule.when === undefined ? () => true : conditions.compile(rule.when, (m) => complain('when', m));
      if (!rule.tool) return { rule, problem, matches };
      if (rows.some(({ rule: other }) => other !== rule && other.id === rule.id))
        complain('id', 'a rule with a tool needs an id of its own');
      const compute = conditions.compileArguments(rule.arguments, (name, message) =>
        problems.push(problem(['arguments', name], message)),
      );
      const computePays = conditions.compileArguments({ pays: rule.pays ?? 0 }, complain);
      return { rule: { ...rule, compute, computePays }, problem, matches };
    });
    this.rules = this.rows.map((row) => row.rule);
    this.toolRules = this.rules.filter(callsTool);
    if (problems.length > 0) throw new SetupError(...problems);
  }

  /** Throws a `SetupError` unless each rule's tool is a write tool of the shop's own that takes its arguments. */
  checkTools(outlineOf: (name: string) => (ToolOutline & { own: boolean }) | undefined): void {
    const problems = this.rows.flatMap(({ rule: { tool, arguments: given }, problem }) => {
      if (!tool) return [];
      const at = (key: string) => (message: string) => problem([key], message);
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
  const table = tableOf(layersOf(release.files, 'policy.yaml'));
  return new Policy(table, (name) => wordings.every((wording) => wording.has(name)));
});
