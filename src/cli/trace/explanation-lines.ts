import type { Explanation } from '../../features/trace/explanation.js';
import { oneLine } from '../../platform/wording.js';
import { indented } from '../terminal/text.js';

type Reading = Explanation['readings'][number];
type Rule = Explanation['rules'][number];
/** A heading, and what stands under it. */
type Part = readonly [head: string, ...lines: (string | false | null | undefined)[]];

const WHY_RULES: Record<NonNullable<Reading['why']>, string> = {
  no_model: 'no model is configured',
  model_failed: 'the model failed',
  escalated: 'they found that a person must take it',
  not_asked: 'the model was not asked',
};

/** Why a run came to what it did. Without `full`, a long line is cut and a rule has only the facts that it tested. */
export function explanationLines({ readings, rules, drafts, decisions, writes }: Explanation, full: boolean): string[] {
  const parts: Part[] = [
    ...readings.map(readingPart),
    ...rules.map((rule) => rulePart(rule, full)),
    ...drafts.map(({ by, text, vetoes, judge, fallback }, index): Part => [
      `Draft ${index + 1}, by the ${by}: ${text}`,
      fallback && `stands in for the model's: ${fallback}`,
      ...vetoes.map((veto) => `vetoed: ${veto}`),
      judge && (judge.score === null ? 'not judged' : `the judge gave it ${judge.score}`),
      ...(judge?.findings ?? []).map((finding) => `finding: ${finding}`),
    ]),
    ...decisions.map(({ status, by, note }): Part => [`Review ${status}${by ? ` by ${by}` : ''}`, note]),
    ...writes.map(({ tool, status, declined, detail }): Part => [
      declined ? `Write ${tool} declined, in their words: ${detail}` : `Write ${tool} ${status}`,
      !declined && detail,
    ]),
  ];
  const fit = (line: string) => oneLine(line, full ? 8000 : 200);
  return parts.flatMap(([head, ...lines]) => [
    fit(head),
    ...indented(
      lines.flatMap((line) => (line ? fit(line) : [])),
      2,
    ),
  ]);
}

function readingPart(reading: Reading): Part {
  const { by, why, language, intents } = reading;
  return [
    `Read by the ${by}${why ? `, as ${WHY_RULES[why]}` : ''}: ${[language, ...intents].join(', ')}`,
    reading.fault,
    reading.corrected && 'corrected by a reviewer',
    ...reading.requests.map(requestLine),
    ...reading.questions.map((question) => `asks: ${question}`),
    ...reading.passedOn.map((quote) => `for a colleague: ${quote}`),
    ...reading.unexplained.map((sentence) => `not understood: ${sentence}`),
    reading.aside && `asks for nothing (${reading.aside})`,
    reading.handOff && `needs a person (${reading.handOff})`,
  ];
}

function requestLine(request: Reading['requests'][number]): string {
  const { wishes, problem, order, unknownNumber, scope, lines, address, onlyIf, isFallback, quote } = request;
  const said = [
    `${isFallback ? 'otherwise ' : ''}wants ${wishes.join(', ') || 'nothing certain'}`,
    problem !== 'none' && problem,
    order ? `order ${order}` : unknownNumber ? `${unknownNumber} is not their order` : 'order not certain',
    scope === 'whole_order' && 'all of it',
    ...lines.map(({ name, quantity, to }) => `${quantity ?? 'all'} × ${name}${to ? ` → ${to}` : ''}`),
    address && `to ${address}`,
    onlyIf && `only if ${onlyIf}`,
    quote && `"${quote}"`,
  ];
  return said.filter(Boolean).join('; ');
}

function rulePart({ rule, saw, action, says, asks, handOff }: Rule, full: boolean): Part {
  const facts = saw ? [...saw.tested, ...(full ? saw.others : [])] : [];
  return [
    `Rule ${rule}`,
    saw && (saw.when ? `when ${saw.when}` : 'no rule above it matched'),
    ...facts.map(({ name, value }) => `saw ${name} = ${JSON.stringify(value)}`),
    action && `proposes ${action.text}`,
    ...says.map((statement) => `${asks ? 'asks' : 'says'}: ${statement}`),
    handOff && `hands off (${handOff})`,
  ];
}
