import { useActionKind } from '../actions/kinds';
import type { Schemas } from '../api/client';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';
import { useNames } from './names';
import type { Rule } from './rule-list';

type Outcome = Pick<Schemas['StudioTrial'], 'rules' | 'actions' | 'handOff'> & { readonly role?: string };

/** What a rule does, and what came of a ticket, in a line each. */
export function useOutcomeWords() {
  const { improve: t, reasons } = useWords();
  const [kindOf, format, names] = [useActionKind(), useFormats(), useNames()];
  const line = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(' · ');
  const handsOff = (reason?: string | null) => reason && t.handsOff(labelOf(reasons, reason));
  return {
    ofRule: ({ action, tool, say, ask, handoff, role }: Omit<Rule, 'id'>) =>
      line(
        action && kindOf(action).title,
        tool,
        say && t.says(names.statement(say)),
        ask && t.asks(names.statement(ask)),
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
        rules.length > 0 && t.byRule(rules.map(names.rule).join(', ')),
      ),
  };
}
