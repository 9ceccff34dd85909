import { HOLE, holesOf, SENTENCES, type Deed, type Part, type Value } from '../../../src/sentences/sentences';
import { useActionKind } from '../actions/kinds';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';
import { usePreferences } from '../preferences';
import { CHINESE } from './chinese/all';
import { partsOf } from '../api/heard';
import { articleName, languageName, ruleName } from './names';

const TEMPLATES = { en: SENTENCES, zh: CHINESE };
const SECONDS = { s: 1, m: 60, h: 3600 };

/**
 * Words a text of the service in the reader's language. What has no code is given as it is. Where no one may be signed
 * in, `load: false` keeps it from asking for the titles of the actions.
 */
export function useSay({ load = true } = {}): (text: string | null | undefined) => string {
  const [{ language }] = usePreferences();
  const t = useWords();
  const format = useFormats();
  const kindOf = useActionKind({ load });
  const { terms, ...s } = t.sentences;
  const labels: Partial<Record<string, Readonly<Record<string, string>>>> = {
    ...terms,
    role: t.roles,
    obstacle: t.reasons,
    ticket: t.statuses,
    address: t.review.addressParts,
  };

  const term = (kind: string, text: string): string => {
    if (kind === 'day') return format.date(text);
    if (kind === 'type') return kindOf(text).title;
    if (kind === 'rule') return `“${ruleName(text, t)}”`;
    if (kind === 'article') return `“${articleName(text)}”`;
    if (kind === 'language') return languageName(text, language);
    if (kind === 'service' || kind === 'system') return s.service(text);
    if (kind === 'span') {
      const [count, unit] = text.replaceAll(',', '').split(' ');
      return format.exactSpan(Number(count) * SECONDS[unit![0] as keyof typeof SECONDS]);
    }
    return labels[kind] ? labelOf(labels[kind], text) : text;
  };
  const action = ({ type, order, money, due, items }: Deed) =>
    s.action({
      title: kindOf(type).title,
      order,
      items,
      money: money && format.money(money.amount, money),
      due: due && format.money(due.amount, due),
    });
  const value = (kind: string, given: Value): string => {
    if (typeof given === 'string') return term(kind, given);
    if ('money' in given) return format.money(given.money.amount, given.money);
    if ('terms' in given) return given.terms.map((name) => term(kind, name)).join(s.comma);
    return ('actions' in given ? given.actions.map(action) : given.clauses.map(worded)).join(s.semicolon);
  };
  const sentence = (part: Part): string => {
    if ('text' in part) return part.text === ' ' ? s.space : part.text;
    const holes = holesOf(SENTENCES[part.code]);
    return TEMPLATES[language][part.code].replace(HOLE, (_, name: string) =>
      value(holes.find((hole) => hole.name === name)!.kind, part.values[name]!),
    );
  };
  const worded = (parts: readonly Part[]): string => parts.map(sentence).join('');

  return (text) => worded(partsOf(text ?? '') ?? [{ text: text ?? '' }]);
}
