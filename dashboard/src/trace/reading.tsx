import type { Schemas } from '../api/client';
import { labelOf, useWords } from '../i18n/words';
import { usePreferences } from '../preferences';
import { languageName } from '../sentences/names';
import { useSay } from '../sentences/use-say';
import { Badge } from '../ui/states';

type Explained = Schemas['Explanation']['readings'][number];

/** What the customer's words were taken to mean, and by whom. */
export function Reading({ reading }: { reading: Explained }) {
  const words = useWords();
  const t = words.explanation;
  const [{ language }] = usePreferences();
  const say = useSay();
  const quoted = [
    [t.question, reading.questions],
    [t.passedOn, reading.passedOn],
    [t.unexplained, reading.unexplained],
  ] as const;
  return (
    <div className="explained">
      <p className="explained-head">
        <b>{t.readers[reading.by]}</b>
        <Badge>{languageName(reading.language, language)}</Badge>
        {reading.intents.map((intent) => (
          <Badge key={intent}>{labelOf(words.intents, intent)}</Badge>
        ))}
        {reading.corrected && <Badge tone="accent">{t.corrected}</Badge>}
        {reading.handOff && <Badge tone="warn">{labelOf(words.reasons, reading.handOff)}</Badge>}
      </p>
      {reading.why && (
        <p className="muted">
          {t.whyRules[reading.why]} {say(reading.fault)}
        </p>
      )}
      {reading.aside && <p>{labelOf(t.asides, reading.aside)}</p>}
      {reading.requests.map((request, index) => (
        <Request key={index} request={request} />
      ))}
      {quoted.flatMap(([label, quotes]) =>
        quotes.map((quote, index) => (
          <div key={`${label}${index}`}>
            <p className="muted small">{label}</p>
            <blockquote>{quote}</blockquote>
          </div>
        )),
      )}
    </div>
  );
}

function Request({ request }: { request: Explained['requests'][number] }) {
  const t = useWords().explanation;
  const { wishes, problem, order, unknownNumber, scope, lines, address, onlyIf, isFallback, quote } = request;
  const named = lines.map(({ name, quantity, to }) => `${name} × ${quantity ?? t.all}${to ? ` → ${to}` : ''}`);
  const rows = [
    [isFallback ? t.otherwise : t.wants, wishes.map((wish) => labelOf(t.values, wish)).join(', ') || t.notCertain],
    [t.facts.problem, problem !== 'none' && labelOf(t.values, problem)],
    [t.order, order ?? (unknownNumber ? t.notTheirs(unknownNumber) : t.notCertain)],
    [t.items, scope === 'lines' ? named.join(', ') : scope === 'whole_order' ? t.wholeOrder : t.notSaid],
    [t.facts.newAddress, address],
    [t.onlyIf, onlyIf && labelOf(t.values, onlyIf)],
  ] as const;
  return (
    <>
      {quote && <blockquote>{quote}</blockquote>}
      <dl className="seen">
        {rows
          .filter(([, value]) => value)
          .map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </>
  );
}
