import type { Line } from '../../../connectors/shops/shop.js';
import { wantsGoods } from '../../../tickets/request.js';
import { SUBJECT_LINE } from '../reading.js';
import type { BoundClause } from './binding.js';
import type { Count } from './counts.js';
import { crossChecked } from './item-checks.js';
import type { Mention } from './mentions.js';
import * as phrase from './phrases.js';
import { mentionsOf, namesItem, namesLine, remarksOn } from './remarks.js';
import type { Remark } from './remarks.js';
import { distinct } from './targets.js';
import { inFull, itemsOf, unitsIn } from './units.js';
import type { Items, Meant, Named } from './units.js';

/** Works out which of one order's lines each request is about. It would rather be unclear than wrong. */
export class ItemFinder {
  readonly remarks: Remark[];
  private readonly telling: Remark[];
  private readonly keeping: Remark[];

  constructor(
    private readonly lines: readonly Line[],
    clauses: readonly BoundClause[],
  ) {
    this.remarks = remarksOn(lines, clauses);
    this.telling = this.remarks.filter(({ role }) => role === 'tells');
    this.keeping = this.remarks.filter(({ role }) => role === 'keeps');
  }

  find(): Map<Remark, Meant> {
    const acting = this.acting();
    const meant = new Map(acting.map((remark) => [remark, this.answered(remark, this.namedIn(remark))]));
    const named = new Map([...meant].filter(([, items]) => items !== 'unsaid'));
    const unsaid = acting.filter((remark) => !named.has(remark));
    const faults = unsaid.filter((remark) => remark.problem !== 'none');

    // A wish that names nothing is about what is damaged, or what another request names.
    for (const remark of faults)
      meant.set(remark, named.size > 0 ? this.referredTo(remark, named) : this.implied(remark));
    if (named.size === 0 && faults.length === 0) for (const remark of unsaid) meant.set(remark, this.implied(remark));
    // What has been refunded already is not what is to go back now.
    if (named.size > 0 && [...named.keys()].every(({ wishes }) => wishes.includes('refund_status')))
      for (const remark of unsaid)
        if (remark.wishes.includes('return') || wantsGoods(remark)) meant.set(remark, 'unclear');
    return crossChecked(meant, this.remarks, this.lines);
  }

  /** In "the box was crushed and the lamp is broken", the box is only how it happened. */
  acting(): Remark[] {
    const acting = this.remarks.filter(({ role }) => role === 'acts');
    const isOfBox = (remark: Remark) =>
      remark.other === 'packaging' && !namesItem(remark) && remark.wishes.length === 0;
    return acting.some(namesItem) ? acting.filter((remark) => !isOfBox(remark)) : acting;
  }

  private namedIn(remark: Remark): Meant {
    if (this.isNickname(remark)) return inFull(this.lines);
    if (remark.other || relatesNames(remark)) return 'unclear';
    if (remark.problem !== 'none' && phrase.saysWhatCame(remark)) return 'unclear';
    if (namesItem(remark)) return itemsOf(remark.mentions.map((mention) => this.counted(mention, remark)));
    if (phrase.saysTheRest(remark)) {
      const others = mentionsOf(this.remarks);
      return others.length > 0 ? this.allBut(others) : 'unclear';
    }
    if (phrase.saysWholeOrder(remark)) return this.allButKept();
    const announcesList = this.remarks.some((other) => other.list === remark.list && namesItem(other));
    const isPart = phrase.saysSomePart(remark) && remark.problem === 'none' && this.lines.length > 1;
    return isPart && !announcesList ? 'unclear' : 'unsaid';
  }

  /** "The sweater", of an order that is one crewneck. What is missing, cancelled or paid back may as well be a part or a fee. */
  private isNickname({ other, problem, wishes, counts, mentions }: Remark): boolean {
    const isOfGoods = wishes.includes('return') || wishes.includes('exchange') || problem === 'damaged';
    const isSole = unitsIn(this.lines) === 1 && this.keeping.length === 0 && counts.length === 0;
    const isQuoted = this.remarks.some((remark) => remark.numbers.length > 0);
    const isUnnamed = other
      ? other === 'product' && !this.remarks.some(namesItem)
      : problem === 'none' && mentions.length === 0;
    return isUnnamed && isOfGoods && isSole && isQuoted && !wishes.includes('replace');
  }

  /** A name's own count, a count beside it ("of the mugs two are broken"), or how often a list repeats it. */
  private counted(mention: Mention, { counts, list }: Remark): Named {
    if (counts.length > 0) return { ...mention, count: distinct(counts).length === 1 ? counts[0] : 'some' };
    const listed = mentionsOf(this.remarks.filter((remark) => remark.list === list));
    const times = listed.filter((other) => other.lines[0] === mention.lines[0] && other.count === undefined).length;
    return times > 1 && times <= unitsIn(mention.lines) ? { ...mention, count: times } : mention;
  }

  /** What a later message says in answer to "which item, and how many?", or what a correction puts in its place. */
  private answered(remark: Remark, own: Meant): Meant {
    const answers = this.telling.filter(
      (other) =>
        other.index > remark.index && (other.corrects || (own === 'unclear' && other.message > remark.message)),
    );
    const chosen = own === 'unsaid' ? undefined : this.chosenIn(answers, remark.mentions, remark.counts.at(-1));
    if (chosen === undefined) return own;
    // "Return the lamp and the mug. Sorry, I meant the rug": in place of which?
    const rivals = this.remarks.filter((other) => other.role === 'acts' && namesItem(other));
    return own !== 'unclear' && rivals.length > 1 ? 'unclear' : chosen;
  }

  /** What the answers pick: some items, everything, or a number of the one already `named`. */
  private chosenIn(answers: readonly Remark[], named: readonly Named[], countSoFar?: Count): Items | undefined {
    const latest = answers.findLast((remark) => namesItem(remark) || remark.other === 'product')?.message;
    const naming = answers.filter((remark) => remark.message === latest);
    if (naming.some((remark) => remark.other === 'product' && (remark.bare || remark.corrects || namesItem(remark))))
      return 'unclear';

    const count = answers.flatMap((remark) => remark.counts).at(-1);
    const mentions = mentionsOf(naming);
    const shared = count ?? (mentions.length === 1 ? countSoFar : undefined);
    if (mentions.length > 0)
      return itemsOf(mentions.map((mention) => ({ ...mention, count: mention.count ?? shared })));
    if (named.length === 0 && this.lines.length > 2 && answers.some(phrase.saysBoth)) return 'unclear';
    if (answers.some(phrase.saysWholeOrder)) return this.allButKept();
    if (count !== undefined && named.length === 1) return itemsOf([{ lines: named[0]!.lines, plural: false, count }]);
    return count === 'all' && named.length === 0 ? this.allButKept() : undefined;
  }

  /** "Return the lamp. It is broken": the damage is to what was asked about, if "it" can be nothing else. */
  private referredTo(remark: Remark, named: ReadonlyMap<Remark, Meant>): Items {
    const near = [...named].filter(([other]) => other.sentence === remark.sentence);
    const meant = (near.length > 0 ? near : [...named]).map(([, items]) => items);
    if (!meant.every((other) => typeof other !== 'string')) return 'unclear';
    const items = meant.flat();

    const lastNamed = this.remarks.slice(0, remark.index).findLast(namesItem);
    if (lastNamed?.role === 'tells' && !items.some(({ lineId }) => namesLine(lastNamed, lineId))) return 'unclear';
    const isOne = distinct(items.map(({ lineId }) => lineId)).length === 1;
    const count = remark.counts.at(-1);
    if (count !== undefined && count !== 'all') return isOne && items[0]!.quantity === count ? items : 'unclear';
    return isOne || phrase.speaksOfSeveral(remark) ? items : 'unclear';
  }

  /** For a request that names nothing, where no other does either: "I bought a lamp. It is broken." */
  private implied(remark: Remark): Items {
    const ofOrder = isAboutOrder(remark);
    if (ofOrder && remark.wishes.includes('cancel')) return this.allButKept();

    // "The lamp works fine, but I want to return it."
    const praised = this.keeping.filter((other) => other.sentence === remark.sentence && other.index < remark.index);
    const named = mentionsOf([...this.telling, ...(phrase.hasPronoun(remark) ? praised : [])]);
    const count = remark.counts.at(-1);
    const sole = this.lines.length === 1 ? [{ lines: this.lines, count, plural: phrase.speaksOfSeveral(remark) }] : [];
    const answers = this.telling.filter((other) => other.message > remark.message);
    const chosen = this.chosenIn(answers, named.length > 0 ? named : sole, count);
    if (chosen) return chosen;
    if (named.length > 0) return this.amongNamed(remark, named);

    const strange = this.telling.some(({ other, message }) => other === 'product' && message !== SUBJECT_LINE);
    if (strange && !ofOrder) return 'unclear';
    const kept = this.keeping.some(namesItem);
    const ofPart = kept || this.remarks.some((other) => phrase.saysSomePart(other) || phrase.saysOneThing(other));
    // Words that name nothing are about all of the order only where they cancel it, or ask after it.
    const asksAfter = this.remarks.some(({ role, wishes }) => role === 'tracks' && !wishes.includes('address'));
    const ofAll =
      asksAfter ||
      remark.wishes.includes('refund_status') ||
      (remark.wishes.includes('cancel') && !phrase.removes(remark));
    const whole =
      remark.problem === 'none' && (count ?? 'all') === 'all' && !wantsGoods(remark) && (ofOrder || (ofAll && !ofPart));
    if (whole) return this.allButKept();
    return sole.length > 0 && !kept && !phrase.removes(remark) ? itemsOf(sole) : 'unclear';
  }

  private amongNamed(remark: Remark, named: readonly Mention[]): Items {
    // A thing that is named last and is on no line may be what "it" means.
    const last = this.telling.findLast(
      (other) => other.index < remark.index && (namesItem(other) || other.other === 'product'),
    );
    if (named.some((mention) => mention.doubtful) || (last && !namesItem(last) && last.message !== SUBJECT_LINE))
      return 'unclear';

    const several = phrase.speaksOfSeveral(remark);
    // "I bought three mugs" counts what was bought, not what is meant.
    const items = itemsOf(named.map(({ lines }) => ({ lines, count: remark.counts.at(-1), plural: several })));
    if (items === 'unclear') return items;
    if (isAboutOrder(remark)) return items.length === this.lines.length ? items : 'unclear';
    // "They" looks back: what is first named after it is no sure part of it.
    const before = this.telling.filter((other) => other.index < remark.index && namesItem(other));
    const namedLater = before.length > 0 && items.some(({ lineId }) => !before.some((one) => namesLine(one, lineId)));
    return items.length === 1 || (several && !namedLater) ? items : 'unclear';
  }

  private allButKept(): Items {
    return this.allBut(mentionsOf(this.keeping));
  }

  private allBut(excepted: readonly Mention[]): Items {
    const kept = itemsOf(excepted);
    const exceptions = this.keeping.filter(
      (remark) => phrase.isException(remark) || remark.bare || remark.joiner === 'but',
    );
    const unknown = exceptions.some(
      (remark) => remark.other === 'product' || (phrase.isException(remark) && !namesItem(remark)),
    );
    if (kept === 'unclear' || unknown || kept.some(({ quantity }) => quantity !== 'all')) return 'unclear';
    return inFull(this.lines.filter((line) => !kept.some(({ lineId }) => lineId === line.id)));
  }
}

/** "Return order A-1", or the "A-2" that follows it in a list. */
const isAboutOrder = (remark: Remark) => phrase.hasOrderAsObject(remark) || (remark.bare && remark.numbers.length > 0);

/** "A mug instead of the lamp", "the charger for the laptop": which of them is meant cannot be told from the names. */
function relatesNames({ text, mentions }: Remark): boolean {
  return mentions.slice(1).some((mention, index) => {
    const before = mentions[index]!;
    const between = text.slice(before.end, mention.start);
    const related = !phrase.isFiller(between) || /\b(?:for|of|in|on|from|is)\b|的/.test(between);
    return related && mention.lines[0] !== before.lines[0];
  });
}
