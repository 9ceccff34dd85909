import type { Line, Order } from '../../connectors/shops/shop.js';
import { distinct, wantsAction, type BoundClause } from './binding.js';
import { hasCue } from './clauses.js';
import { countsIn, type Count } from './counts.js';
import { mentionsIn, type Mention } from './mentions.js';
import { otherThingIn } from './other-things.js';
import {
  hasOrderAsObject,
  hasPronoun,
  isException,
  isFiller,
  saysOneThing,
  saysSomePart,
  saysTheRest,
  saysWhatCame,
  saysWholeOrder,
  speaksOfSeveral,
} from './phrases.js';
import { movesMoney, SUBJECT_LINE } from './reading.js';
import type { Item } from './request.js';
import { corrections } from './second-thoughts.js';

/** `unsaid` is a clause that names nothing, and so goes with whatever else is asked about the order. */
export type Meant = Item[] | 'unclear' | 'unsaid';

type Named = Pick<Mention, 'lines' | 'count' | 'plural'> & Partial<Mention>;

/** Works out which of one order's lines each clause is about. It would rather be unclear than wrong. */
export class ItemFinder {
  private readonly mentions: Map<BoundClause, Mention[]>;
  private readonly correcting: Set<number>;
  /** The clauses that ask for nothing, and those that say what is to be left alone. */
  private readonly background: BoundClause[];
  private readonly keeping: BoundClause[];
  /** Counts that stand by themselves, by clause. */
  private readonly counts: Map<BoundClause, Count[]>;

  constructor(
    private readonly order: Order,
    private readonly clauses: readonly BoundClause[],
  ) {
    this.mentions = new Map(clauses.map((clause) => [clause, mentionsIn(clause.text, order.lines)]));
    this.correcting = corrections(clauses);
    this.keeping = clauses.filter((each) => !hasCue(each) && (each.keeps || each.declines.some(movesMoney)));
    this.background = clauses.filter((each) => !hasCue(each) && !this.keeping.includes(each));
    this.counts = new Map(clauses.map((clause) => [clause, countsIn(withoutNames(clause.text, this.in(clause)))]));
  }

  /** What each clause that wants an action is about. */
  find(): Map<BoundClause, Meant> {
    const asking = this.clauses.filter(wantsAction);
    const isOfBox = (clause: BoundClause) => otherThingIn(clause, this.in(clause)) === 'packaging';
    const namesGoods = asking.some((each) => this.in(each).length > 0 && !isOfBox(each));
    // "The box was crushed and the lamp is broken": the box is only how it happened.
    const acting = asking.filter((each) => !(namesGoods && isOfBox(each) && this.in(each).length === 0));

    const meant = new Map(acting.map((clause) => [clause, this.answered(clause, this.namedIn(clause))]));
    const unsaid = acting.filter((each) => meant.get(each) === 'unsaid');
    const damaged = unsaid.filter((each) => each.problem !== 'none');
    const anchored = unsaid.length < acting.length;
    const named = [...meant].filter(([, items]) => items !== 'unsaid');
    for (const clause of damaged) meant.set(clause, anchored ? this.referredTo(clause, named) : this.implied(clause));
    if (!anchored && damaged.length === 0) for (const clause of unsaid) meant.set(clause, this.implied(clause));
    return new Map([...meant].map(([clause, items]) => [clause, this.checked(clause, items, meant)]));
  }

  private in(...clauses: BoundClause[]): Mention[] {
    return clauses.flatMap((clause) => this.mentions.get(clause)!);
  }

  private namedIn(clause: BoundClause): Meant {
    const mentions = this.in(clause);
    if (otherThingIn(clause, mentions) || relatesNames(clause, mentions)) return 'unclear';
    if (clause.problem !== 'none' && saysWhatCame(clause)) return 'unclear';
    if (mentions.length > 0) return itemsOf(mentions.map((each) => this.counted(each, clause)));
    if (saysTheRest(clause)) return this.theRest(clause);
    if (saysWholeOrder(clause)) return this.allBut(this.in(...this.keeping));
    return saysSomePart(clause) && clause.problem === 'none' && !this.isOneLine() ? 'unclear' : 'unsaid';
  }

  private isOneLine(): boolean {
    return this.order.lines.length === 1;
  }

  /** A name's own count, a count beside it ("of the mugs, two are broken"), or how often a list repeats it. */
  private counted(mention: Mention, clause: BoundClause): Named {
    const beside = this.counts.get(clause)!;
    if (beside.length > 0)
      return {
        ...mention,
        count: distinct(beside).length === 1 || /\p{sc=Han}/u.test(clause.text) ? beside.at(-1) : 'some',
      };
    const listed = this.in(...this.clauses.filter((each) => each.list === clause.list));
    const times = listed.filter((each) => each.lines[0] === mention.lines[0] && each.count === undefined).length;
    return times > 1 && times <= unitsIn(mention.lines) ? { ...mention, count: times } : mention;
  }

  /** What a later message says in answer to "which item, and how many?", or what a correction puts in its place. */
  private answered(clause: BoundClause, own: Meant): Meant {
    const later = this.background.filter((each) => this.clauses.indexOf(each) > this.clauses.indexOf(clause));
    const corrective = later.filter((each) => this.correcting.has(each.sentence));
    const answers =
      own === 'unclear'
        ? later.filter((each) => each.message > clause.message || corrective.includes(each))
        : corrective;
    if (own === 'unsaid' || answers.length === 0) return own;
    if (answers.some((each) => otherThingIn(each, this.in(each)))) return 'unclear';
    const chosen = this.chosenIn(answers, this.in(clause));
    // "Return the lamp and the mug. Sorry, I meant the rug": in place of which?
    const ambiguous =
      own !== 'unclear' && this.clauses.filter((each) => wantsAction(each) && this.in(each).length > 0).length > 1;
    return chosen === undefined ? own : ambiguous ? 'unclear' : chosen;
  }

  /** What the last of the answers picks: everything, some items, or a number of those already `named`. */
  private chosenIn(answers: readonly BoundClause[], named: readonly Named[]): Meant | undefined {
    const count = answers.flatMap((each) => this.counts.get(each)!).at(-1);
    const naming = answers.filter((each) => this.in(each).length > 0);
    const last = naming.filter((each) => each.message === naming.at(-1)!.message);
    if (last.length > 0) return itemsOf(this.in(...last).map((each) => ({ ...each, count: each.count ?? count })));
    if (answers.some(saysWholeOrder)) return this.allBut(this.in(...this.keeping));
    if (count !== undefined && named.length === 1) return itemsOf([{ lines: named[0]!.lines, plural: false, count }]);
    return count === 'all' && named.length === 0 ? this.allBut([]) : undefined;
  }

  /** "Return the lamp. It is broken": the damage is to what was asked about, if that is one thing. */
  private referredTo(clause: BoundClause, named: readonly (readonly [BoundClause, Meant])[]): Meant {
    const near = named.filter(([each]) => each.sentence === clause.sentence);
    const meant = (near.length > 0 ? near : named).map(([, items]) => items);
    const items = meant.flatMap((each) => (Array.isArray(each) ? each : []));
    const isOne = distinct(items.map((item) => item.lineId)).length === 1;
    const lastNamed = this.clauses.slice(0, this.clauses.indexOf(clause)).findLast((each) => this.in(each).length > 0);
    if (
      !meant.every(Array.isArray) ||
      (lastNamed &&
        !wantsAction(lastNamed) &&
        !lastNamed.keeps &&
        this.in(lastNamed).some(({ lines }) => !items.some((item) => item.lineId === lines[0]!.id)))
    )
      return 'unclear';
    const count = this.counts.get(clause)!.at(-1);
    if (typeof count === 'number') return isOne && items[0]!.quantity === count ? items : 'unclear';
    return isOne || speaksOfSeveral(clause) ? items : 'unclear';
  }

  /** For a clause that names nothing, where no other request does: "I bought a lamp. It is broken." */
  private implied(clause: BoundClause): Meant {
    const { lines } = this.order;
    const damage = clause.problem !== 'none';
    const count = this.counts.get(clause)!.at(-1);
    const several = speaksOfSeveral(clause);
    if (hasOrderAsObject(clause) && clause.wishes.includes('cancel')) return this.allBut(this.in(...this.keeping));

    const answers = this.background.filter((each) => each.message > clause.message);
    // "The lamp works fine, but I want to return it."
    const praised = hasPronoun(clause)
      ? this.keeping.filter((each) => each.sentence === clause.sentence && each.list < clause.list)
      : [];
    const naming = [...this.background, ...praised].filter((each) => this.in(each).length > 0);
    const named = this.in(...naming);
    const chosen = this.chosenIn(
      answers,
      named.length > 0 || !this.isOneLine() ? named : [{ lines, count, plural: false }],
    );
    if (chosen && !answers.some((each) => otherThingIn(each, this.in(each))))
      return count === undefined ? chosen : this.recounted(chosen, answers, count);

    const speaksOfOther = this.background.some(
      (each) => each.message !== SUBJECT_LINE && otherThingIn(each, this.in(each)) === 'product',
    );
    if (named.some((each) => each.doubtful)) return 'unclear';
    if (named.length === 0) {
      if (speaksOfOther && !hasOrderAsObject(clause)) return 'unclear';
      const vague =
        this.clauses.some((each) => saysSomePart(each) || saysOneThing(each)) || this.in(...this.keeping).length > 0;
      if (!damage && typeof count !== 'number' && count !== 'some' && (!vague || hasOrderAsObject(clause)))
        return this.allBut(this.in(...this.keeping));
      return this.isOneLine() && this.in(...this.keeping).length === 0
        ? itemsOf([{ lines, count, plural: several }])
        : 'unclear';
    }

    // "I bought three mugs" counts what was bought, not what is wrong.
    const items = itemsOf(
      named.map((each) => ({ lines: each.lines, count, plural: several || (!damage && each.plural) })),
    );
    if (
      items === 'unclear' ||
      (speaksOfOther &&
        naming.some((each) =>
          this.clauses.some((other) => other !== each && other.list === each.list && other.mentions.length === 0),
        ))
    )
      return 'unclear';
    if (hasOrderAsObject(clause) && items.length < lines.length) return 'unclear';
    return items.length === 1 || several || (!damage && !hasPronoun(clause) && items.length === lines.length)
      ? items
      : 'unclear';
  }

  private recounted(chosen: Meant, answers: readonly BoundClause[], count: Count): Meant {
    const named = this.in(...answers);
    return named.length === 1 &&
      named[0]!.count === undefined &&
      answers.every((each) => this.counts.get(each)!.length === 0)
      ? itemsOf([{ ...named[0]!, count }])
      : chosen;
  }

  private theRest(clause: BoundClause): Meant {
    const others = this.in(...this.clauses.filter((each) => each !== clause));
    return others.length > 0 ? this.allBut(others) : 'unclear';
  }

  private allBut(excepted: readonly Mention[]): Meant {
    const kept = itemsOf(excepted);
    const unknown = this.keeping.some(
      (each) => isException(each) && (this.in(each).length === 0 || otherThingIn(each, this.in(each))),
    );
    if (kept === 'unclear' || unknown || kept.some((item) => item.quantity !== 'all')) return 'unclear';
    return this.order.lines
      .filter((line) => !kept.some((item) => item.lineId === line.id))
      .map((line) => ({ lineId: line.id, quantity: 'all' }));
  }

  /** Holds the items against all else that is said: what is to be kept, and counts that nothing has used. */
  private checked(clause: BoundClause, items: Meant, all: ReadonlyMap<BoundClause, Meant>): Meant {
    if (!Array.isArray(items)) return items;
    const at = this.clauses.indexOf(clause);
    const later = this.keeping.filter((each) => this.clauses.indexOf(each) > at);
    const lineOf = (item: Item) => this.order.lines.find((line) => line.id === item.lineId)!;
    const isKept = (item: Item) =>
      later.some(
        (each) =>
          (each.message > clause.message || this.correcting.has(each.sentence) || each.declines.length > 0) &&
          this.in(each).some(({ lines }) => lines.includes(lineOf(item))) &&
          !/\bother|另/.test(each.text),
      );
    const left = items.filter((item) => !isKept(item));

    const inFull = left.filter((item) => item.quantity === 'all' && lineOf(item).quantity > 1);
    const loose = this.clauses
      .filter(
        (each) =>
          each !== clause && each.message >= clause.message && this.in(each).length === 0 && each.numbers.length === 0,
      )
      .flatMap((each) => this.counts.get(each)!);
    const fewer = loose.some(
      (count) => count === 'some' || inFull.some((item) => typeof count === 'number' && count < lineOf(item).quantity),
    );
    const partlyKept = this.in(...later).some(({ lines }) => inFull.some((item) => lines.includes(lineOf(item))));
    const meantLines = new Set(
      [...all.values()].flatMap((each) => (Array.isArray(each) ? each.map((item) => item.lineId) : [])),
    );
    const leftOver = this.background.some(
      (each) =>
        each.bare &&
        each.sentence === clause.sentence &&
        this.in(each).some(({ lines }) => !meantLines.has(lines[0]!.id)) &&
        !this.correcting.has(each.sentence),
    );
    return (inFull.length > 0 && (fewer || partlyKept)) || leftOver ? 'unclear' : left;
  }
}

const withoutNames = (text: string, mentions: readonly Mention[]) =>
  mentions.reduceRight(
    (rest, { from, end }) => `${rest.slice(0, from)} § ${rest.slice(end).replace(/^ ?\(?(?:[x×*]|qty:?) ?\d+/, '')}`,
    text,
  );

/** "A mug instead of the lamp", "the charger for the laptop": which of them is meant cannot be told from the names. */
function relatesNames({ text }: BoundClause, mentions: readonly Mention[]): boolean {
  return mentions.slice(1).some((each, index) => {
    const before = mentions[index]!;
    const between = text.slice(before.end, each.start);
    return each.lines[0] !== before.lines[0] && (!isFiller(between) || /\b(?:for|of|in|on|from|is)\b|的/.test(between));
  });
}

const unitsIn = (lines: readonly Line[]) => lines.reduce((total, line) => total + line.quantity, 0);

function itemsOf(named: readonly Named[]): Item[] | 'unclear' {
  const items = named.map(unitsOf);
  if (items.includes(undefined)) return 'unclear';
  return [...new Map(items.flatMap((each) => each ?? []).map((item) => [item.lineId, item])).values()];
}

function unitsOf({ lines, count, plural, partitive }: Named): Item[] | undefined {
  const units = unitsIn(lines);
  // "One of the glasses", where the line is one set of them, is less than can be refunded.
  if (partitive && units === 1) return undefined;
  const all = lines.map((line) => ({ lineId: line.id, quantity: 'all' as const }));
  if (count === 'all' || count === units || (count === undefined && (plural || units === 1))) return all;
  const [only, ...others] = lines;
  if (typeof count !== 'number' || others.length > 0 || count > units) return undefined;
  return [{ lineId: only!.id, quantity: count }];
}
