import { diffArrays } from 'diff';
import type { Change } from '../../features/trace/changes.js';
import type { TraceRun } from '../../features/trace/read-trace.js';
import type { Replayed, Result } from '../../features/trace/replayed.js';
import { counted, oneLine } from '../../platform/wording.js';
import { indented } from '../terminal/text.js';

const MOST_CHANGES = 8;
const VALUE_WIDTH = 110;

const PARTS: readonly [title: string, lines: (result: Result) => readonly string[]][] = [
  ['Path', ({ path }) => path],
  ['Rules', ({ rules }) => rules],
  ['Actions', ({ actions }) => actions],
  ['Hand-off', ({ handOff }) => (handOff ? [handOff] : [])],
  ['Draft', ({ draft }) => sentencesOf(draft ?? '')],
];

/** `releaseId` is the release that the replay ran on. */
export function report(run: TraceRun, releaseId: string, replayed: Replayed): string[] {
  const release =
    releaseId === run.releaseId
      ? `its own release, ${releaseId.slice(0, 8)}`
      : `today's release, ${releaseId.slice(0, 8)} (it ran on ${run.releaseId.slice(0, 8)})`;
  const heading = `Run ${run.number}  ${run.id}  replayed on ${release}`;
  if (replayed.same) {
    const extent = {
      active: ', as far as the run has come',
      cancelled: ', as far as the run came before it was cancelled',
    };
    const limit = run.status === 'active' || run.status === 'cancelled' ? extent[run.status] : '';
    return [heading, `Same: ${counted(replayed.now.path.length, 'node')} came out as recorded${limit}.`];
  }
  return [heading, ...divergenceLines(replayed), ...unrecordedLines(replayed), ...PARTS.flatMap(part(replayed))];
}

function divergenceLines({ divergence }: Replayed): string[] {
  if (!divergence) return ['Differs: every node came out as recorded, but not from the same calls.'];
  const { after, before, now, changes } = divergence;
  if (!before || before.node !== now?.node) {
    const [was, is] = [before ? `went to ${before.node}` : 'ended', now ? `goes to ${now.node}` : 'ends'];
    return [`Differs ${after ? `after ${after}` : 'at the start'}: the run ${was}, and now ${is}.`];
  }
  const more = changes.length - MOST_CHANGES;
  return [
    before.outcome === now.outcome
      ? `Differs first at ${now.node}, in what it writes (- recorded, + now):`
      : `Differs first at ${now.node}: its outcome was ${before.outcome}, and is now ${now.outcome} (- recorded, + now):`,
    ...indented(changes.slice(0, MOST_CHANGES).flatMap(changeLines), 2),
    ...(more > 0 ? [`  and ${more} more, which --json lists`] : []),
  ];
}

/** Long values are shown from just before the place where they part. */
function changeLines({ field, before, now }: Change): string[] {
  const [was = '', is = ''] = [before, now].map((value) => (value === undefined ? '' : JSON.stringify(value)));
  const parting = was.split('').findIndex((sign, at) => sign !== is[at]);
  const from = Math.max(was.length, is.length) > VALUE_WIDTH ? Math.max(0, parting - 30) : 0;
  const line = (sign: string, text: string) =>
    text ? [`  ${sign} ${from > 0 ? '…' : ''}${oneLine(text.slice(from).toWellFormed(), VALUE_WIDTH)}`] : [];
  return [field, ...line('-', was), ...line('+', is)];
}

function unrecordedLines({ unrecorded, erased }: Replayed): string[] {
  if (unrecorded.length === 0) return [];
  const calls = unrecorded.map(({ node, kind, name, input }) =>
    kind === 'model'
      ? `${node}: the ${name} model, with a prompt that the run did not send`
      : `${node}: the tool ${name} ${oneLine(JSON.stringify(input), VALUE_WIDTH)}`,
  );
  return [
    '',
    'Not in the record',
    ...indented([...new Set(calls)], 2),
    ...(erased ? ["  This run's recorded results have been erased."] : []),
    '  These calls failed in the replay. A live run would make them, so what follows may not be what it would do.',
  ];
}

const part =
  ({ before, now }: Replayed) =>
  ([title, linesOf]: (typeof PARTS)[number]): string[] => {
    const lines = diff(linesOf(before), linesOf(now));
    if (lines.some((line) => !line.startsWith(' '))) return ['', title, ...indented(lines, 2)];
    return lines.length > 0 ? ['', `${title}: the same`] : [];
  };

/** Both lists as one, each item behind `-` if it is gone, `+` if it is new, or a space. */
const diff = (before: readonly string[], now: readonly string[]) =>
  diffArrays([...before], [...now]).flatMap(({ added, removed, value }) =>
    value.map((item) => `${removed ? '-' : added ? '+' : ' '} ${item}`),
  );

function sentencesOf(text: string): string[] {
  const segments = new Intl.Segmenter('en', { granularity: 'sentence' }).segment(text);
  return [...segments].map(({ segment }) => segment.trim()).filter(Boolean);
}
