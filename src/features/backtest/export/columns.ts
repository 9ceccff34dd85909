import { allOf, SetupError } from '../../../platform/setup-error.js';
import { addressIn, authorOf, flagOf, isBlank } from './cells.js';
import { FIELDS, KNOWN_NAMES, plainName, ranksOf, type Field } from './column-names.js';
import type { Row, Source } from './text.js';

const MOST_COLUMNS = 2000;
const SAMPLE = 200;

/** For each field that the export has, its column. */
export type Columns = Partial<Record<Field, string>> & { text: string };

/** For each column, its first cells that are not blank. Only those of a known name are kept. */
type Samples = ReadonlyMap<string, readonly string[]>;

/** A name alone does not tell: "From" holds addresses in one export and "Agent" in another. */
const FITS: Partial<Record<Field, (cell: string, column: string) => boolean>> = {
  email: (cell) => addressIn(cell) !== undefined,
  name: (cell) => !cell.includes('@') && !/^\d+$/.test(cell),
  // "First response" is as often a time or a status as a text.
  reply: (cell) => /\p{L}/u.test(cell) && !/^(\d{4}-\d\d-\d\d\S*( \S+){0,2}|within sla|sla violated)$/i.test(cell),
  author: (cell, column) => authorOf(column, cell) !== undefined,
  private: (cell) => flagOf(cell) !== undefined,
  verified: (cell) => flagOf(cell) !== undefined,
};

export async function columnsOf(source: Source, rows: AsyncIterable<Row>): Promise<Columns> {
  const samples = new Map<string, string[]>();
  for await (const { cells } of rows) {
    for (const [name, cell] of cells) {
      if (!samples.has(name) && samples.size < MOST_COLUMNS) samples.set(name, []);
      const sample = samples.get(name);
      if (sample && sample.length < SAMPLE && !isBlank(cell) && isKnown(name)) sample.push(detached(cell));
    }
  }
  if (samples.size === 0) throw new SetupError(`${source.file} has no rows below a header.`);

  const chosen = allOf(
    FIELDS.map((field) => () => {
      const column =
        source.columns[field] === undefined ? recognised(field, samples, source) : named(field, samples, source);
      return column ? [[field, column] as const] : [];
    }),
  );
  const { text, time, ...others }: Partial<Columns> = Object.fromEntries(chosen.flat());
  if (text) return { text, ...others, ...(others.author && time && { time }) };
  throw new SetupError(
    `${source.file}: no column is known to hold the customer's message. Name it with --column text=NAME.`,
    `The columns found are ${listed([...samples.keys()])}.`,
    'If these are not the names, the header row is missing or --encoding is wrong.',
  );
}

const unnumbered = (name: string) => plainName(name.replace(/ \(\d+\)$/, ''));
const isKnown = (name: string) => KNOWN_NAMES.has(unnumbered(name));
const detached = (cell: string) => Buffer.from(cell.slice(0, 200)).toString();
const listed = (names: readonly string[]) =>
  names
    .slice(0, 60)
    .map((name) => JSON.stringify(name.slice(0, 60)))
    .join(', ');

function named(field: Field, samples: Samples, { file, columns }: Source): string | undefined {
  const [wanted, names] = [columns[field]!, [...samples.keys()]];
  if (wanted === '' || samples.has(wanted)) return wanted;
  const [only, ...others] = names.filter((name) => plainName(name) === plainName(wanted));
  if (only && others.length === 0) return only;
  throw new SetupError(`--column ${field}=${wanted}: ${file} has no such column. It has ${listed(names)}.`);
}

function recognised(field: Field, samples: Samples, { file, columns }: Source): string | undefined {
  const taken = Object.values(columns).map((name) => plainName(name ?? ''));
  const fits = FITS[field] ?? (() => true);
  const usable = [...samples]
    .filter(([name, cells]) => !taken.includes(plainName(name)) && cells.length > 0)
    .filter(([name, cells]) => cells.filter((cell) => fits(cell, name)).length * 2 >= cells.length)
    // With no customer among them, "Role" or "Type" is about something else.
    .filter(([name, cells]) => field !== 'author' || cells.some((cell) => authorOf(name, cell) === 'customer'))
    .map(([name]) => name);

  for (const rank of ranksOf(field)) {
    const found = usable.filter((name) => rank.includes(unnumbered(name)));
    // Freshdesk has "body" and "body_text", and Zendesk "body" and "plain_body": one text twice.
    const hasPlainTwin = (name: string) =>
      found.some((other) => [`${plainName(name)}text`, `plain${plainName(name)}`].includes(plainName(other)));
    const [only, ...others] = found.filter((name) => !hasPlainTwin(name));
    if (others.length > 0 && field !== 'time') {
      throw new SetupError(
        `${file}: each of ${listed(found)} could be the ${field}. Choose with --column ${field}=NAME.`,
      );
    }
    if (only) return others.length === 0 ? only : undefined;
  }
  return undefined;
}
