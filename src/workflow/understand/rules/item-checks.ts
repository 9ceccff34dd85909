import type { Line } from '../../../connectors/shops/shop.js';
import type { Item } from '../../../tickets/request.js';
import { isFiller } from './phrases.js';
import { namesItem, namesLine } from './remarks.js';
import type { Remark } from './remarks.js';
import type { Meant } from './units.js';

/** Holds what each request was found to mean against all else that is said about the order. */
export function crossChecked(
  meant: ReadonlyMap<Remark, Meant>,
  remarks: readonly Remark[],
  lines: readonly Line[],
): Map<Remark, Meant> {
  const all = [...meant.values()].flatMap((items) => (typeof items === 'string' ? [] : items));
  const check = (remark: Remark, items: Meant): Meant => {
    if (typeof items === 'string') return items;
    const later = remarks.slice(remark.index + 1);
    const left = items.filter((item) => !later.some((other) => takesBack(other, remark, item)));
    const several = lines.filter(
      (line) => line.quantity > 1 && left.some((item) => item.lineId === line.id && item.quantity === 'all'),
    );
    const doubtful = several.some((line) => later.some((other) => meansFewer(other, line)));
    return doubtful || later.some((other) => isLeftOver(other, remark, all)) ? 'unclear' : left;
  };
  return new Map([...meant].map(([remark, items]) => [remark, check(remark, items)]));
}

/** "I'll keep the lamp", as an afterthought. "The other mugs are fine" takes nothing back. */
function takesBack(later: Remark, request: Remark, { lineId }: Item): boolean {
  const afterthought =
    later.message > request.message || later.corrects || later.declines.length > 0 || /\bkeep\b|留/.test(later.text);
  return (
    later.role === 'keeps' &&
    afterthought &&
    namesLine(later, lineId) &&
    !/\b(?:other|one|rest)\b|另|一/.test(later.text)
  );
}

/** All of a line was asked for, and then comes "well, two of them" or "one mug is fine". */
function meansFewer(later: Remark, line: Line): boolean {
  if (namesItem(later)) return later.role === 'keeps' && namesLine(later, line.id);
  return later.counts.some((count) => count === 'some' || (count !== 'all' && count < line.quantity));
}

/** An item that may be on the request's list, but was not read as part of it. Acting on half a list is wrong too. */
function isLeftOver(later: Remark, request: Remark, all: readonly Item[]): boolean {
  if (later.role !== 'tells' || later.corrects || later.sentence !== request.sentence || !namesItem(later))
    return false;
  const startsWithItem = isFiller(later.text.slice(0, later.mentions[0]!.from));
  const listed =
    later.bare || (startsWithItem && (later.joiner === 'and' || !/\b(?:is|are|was|were|does|do)\b/.test(later.text)));
  return listed && !all.some(({ lineId }) => namesLine(later, lineId));
}
