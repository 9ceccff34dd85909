import { useActionKind } from '../actions/kinds';
import type { Schemas } from '../api/client';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';
import { ruleName } from '../sentences/names';
import type { Rule } from './rule-list';

type Outcome = Pick<Schemas['StudioTrial'], 'rules' | 'actions' | 'handOff'> & { readonly role?: string };

/** The name of a template, which is the shop's to choose. */
export const spaced = (name: string) => name.replace(/[_-]/g, ' ');

/** What a rule does, and what came of a ticket, in a line each. */
export function useOutcomeWords() {
  const words = useWords();
  const { improve: t, reasons } = words;
  const [kindOf, format] = [useActionKind(), useFormats()];
  const line = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(' · ');
  const handsOff = (reason?: string | null) => reason && t.handsOff(labelOf(reasons, reason));
  return {
    ofRule: ({ action, tool, say, ask, handoff, role }: Omit<Rule, 'id'>) =>
      line(
        action && kindOf(action).title,
        tool,
        say && t.says(spaced(say)),
        ask && t.asks(spaced(ask)),
        handsOff(handoff),
        role === 'lead' && t.needsLead,
      ),
    ofOutcome: ({ rules, actions, handOff, role }: Outcome) =>
      line(
        ...actions.map(({ type, tool, amount, currency }) =>
          [tool ?? kindOf(type).title, amount && currency && format.money(amount, { currency })]
            .filter(Boolean)
            .join(' '),
        ),
        handsOff(handOff),
        actions.length === 0 && !handOff && t.noAction,
        role === 'lead' && t.needsLead,
        rules.length > 0 && t.byRule(rules.map((id) => ruleName(id, words)).join(', ')),
      ),
  };
}
