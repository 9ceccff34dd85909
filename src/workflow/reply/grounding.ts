import { folded } from '../../platform/text.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { Fact } from '../../tickets/statement.js';
import { announcementsIn } from './announcements.js';
import { readable } from './brief.js';
import type { Brief, Source } from './brief.js';
import { KnownFigures } from './known-figures.js';
import { lapsesIn } from './manners.js';
import { Placeholders } from './placeholders.js';
import type { Slot } from './placeholders.js';
import { checkWorkings, factOf } from './workings.js';
import type { Working } from './workings.js';
import type { Written } from './written.js';

const STRAY = /\{\{|\}\}|\[[A-Z]+_\d+\]|<\/?(?:think|tool_call)/;

/** What code can be sure is wrong with a draft. Any of it is a veto. */
export function vetoes(draft: Written, brief: Brief): string[] {
  if (!draft.body.trim()) return [inEnglish('draft_malformed')];
  const placeholders = new Placeholders(brief.statements, brief.translate ? draft.translations : []);
  const own = folded(placeholders.ownWords(draft.body));
  const rendered = placeholders.render(draft.body);
  const used = placeholders.usedIn(draft.body);

  const problems = placeholders.slots.flatMap((slot) => [
    ...omissions(slot, used, rendered, brief.translate),
    ...mistranslations(slot, placeholders, brief.language),
  ]);
  if (STRAY.test(own)) problems.push(inEnglish('draft_stray_tag'));
  const quoting = placeholders.slots.filter(({ background }) => background);
  if (quoting.length > 0 && !/\p{L}/u.test(own) && !quoting.some(({ id }) => used.includes(id))) {
    problems.push(inEnglish('draft_answers_nothing'));
  }
  problems.push(...untraced(draft, brief, brief.sources));

  const announced = [...new Set(announcementsIn(own, groundsOf(brief)))];
  if (announced.length > 0) {
    problems.push(inEnglish('draft_announces', { quote: announced.join('", "') }));
  }
  return [...problems, ...lapsesIn(own, rendered, brief.language, !brief.translate)];
}

/** What a sound draft rests on, for the reviewer: the sources that it cites, or all if those do not bear it out. */
export function factsBehind(draft: Written, brief: Brief): Fact[] {
  const cited = brief.sources.filter(({ id }) => draft.used.includes(id));
  const suffice = cited.length > 0 && untraced(draft, brief, cited).length === 0;
  const placeholders = new Placeholders(brief.statements);
  const used = placeholders.usedIn(draft.body);
  const stated = placeholders.slots.flatMap(({ id, background, facts }) =>
    facts.filter((fact) => !background || used.includes(id) || used.includes(fact.id)),
  );
  return [
    ...stated.map(({ id: _id, ...fact }) => fact),
    ...draft.workings.map((one) => factOf(filledIn(one, placeholders))),
    ...(suffice ? cited : brief.sources).map(readable),
  ];
}

function untraced({ body, workings }: Written, brief: Brief, sources: readonly Source[]): string[] {
  const { language, statements, thread, today } = brief;
  const said = (side: string) =>
    thread.filter(({ from }) => from === side).map(({ subject, text }) => subject ?? text ?? '');
  const stated = statements.filter(({ background }) => !background || sources === brief.sources);
  const known = new KnownFigures(language).learn(
    today,
    ...said('shop'),
    ...stated.map(({ text }) => text),
    ...sources.map((source) => readable(source).value),
  );
  const placeholders = new Placeholders(statements);
  const filled = workings.map((one) => filledIn(one, placeholders));
  // What the customer has said is no term of a working.
  const problems = checkWorkings(filled, known, language);
  const invented = known.hear(...said('customer')).unknownIn(placeholders.ownWords(body));
  return invented.length > 0 ? [...problems, inEnglish('draft_invents', { words: invented.join(', ') })] : problems;
}

const filledIn = (working: Working, placeholders: Placeholders): Working => ({
  ...working,
  terms: working.terms.map((term) => placeholders.render(term)),
});

function groundsOf({ statements, sources, thread }: Brief) {
  const values = (wanted: (name: string) => boolean) =>
    sources.filter(({ name }) => wanted(name)).map((source) => readable(source).value);
  const texts = (background: boolean) =>
    statements.filter((statement) => Boolean(statement.background) === background).map(({ text }) => text);
  const done = values((name) => name === 'record').flatMap(
    (sheet) => sheet.match(/\btype: \w+|^refunded:|^status: cancelled/gm) ?? [],
  );
  const told = thread.flatMap(({ from, text }) => (from === 'shop' && text ? text : []));
  return {
    statements: [...texts(false), ...told].join('\n'),
    records: done.join('\n'),
    articles: [...values((name) => name !== 'record'), ...texts(true)].join('\n'),
  };
}

function omissions(slot: Slot, used: readonly string[], rendered: string, translate: boolean): string[] {
  const { id, verbatim, background, facts, translation } = slot;
  const times = used.filter((name) => name === id).length;
  if (times > 1) return [inEnglish('statement_repeated', { statement: id })];
  if (times === 1) return translate && !translation ? [inEnglish('statement_untranslated', { statement: id })] : [];
  if (background) return [];
  if (verbatim && (!translate || translation)) return [inEnglish('statement_reworded', { statement: id })];
  return leftOut(facts, rendered).map((name) => inEnglish('value_left_out', { value: name }));
}

/** A translation has the facts of its statement, and no other figure. */
function mistranslations({ id, text, facts, translation }: Slot, all: Placeholders, language: string): string[] {
  if (!translation) return [];
  const rendered = all.render(`{{${id}}}`);
  const added = new KnownFigures(language).learn(text).unknownIn(rendered);
  return [
    ...leftOut(facts, rendered).map((name) => inEnglish('translation_leaves_out', { statement: id, value: name })),
    ...(added.length > 0 ? [inEnglish('translation_adds', { statement: id, words: added.join(', ') })] : []),
    ...(STRAY.test(all.ownWords(translation)) ? [inEnglish('translation_stray_tag', { statement: id })] : []),
  ];
}

const leftOut = (facts: Slot['facts'], text: string) =>
  facts.filter(({ name, value }) => name !== 'article' && !text.includes(value)).map(({ id }) => id);
