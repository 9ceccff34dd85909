import type { Order } from '../../connectors/shops/shop.js';
import type { BoundClause } from './binding.js';
import { hasCue } from './clauses.js';
import { says } from './cues/cues.js';
import { countIn, mentionsIn, type Mention } from './mentions.js';
import { hasOrderAsObject, namesSomethingElse, saysWholeOrder, speaksOfSeveral } from './phrases.js';
import type { Item, Request } from './request.js';

/** `unsaid` is a clause that names nothing, and so goes with whatever else is asked about the order. */
export type Meant = Request['items'] | 'unsaid';

/** Works out which of one order's lines each clause is about. It would rather be unclear than wrong. */
export class ItemFinder {
  private readonly mentions: Map<BoundClause, Mention[]>;

  constructor(
    private readonly order: Order,
    private readonly clauses: readonly BoundClause[],
  ) {
    this.mentions = new Map(clauses.map((clause) => [clause, mentionsIn(clause.text, order.lines)]));
  }

  /** What the clause names itself, or what a later message says in answer to "which item?". */
  namedIn(clause: BoundClause): Meant {
    const own = this.ownItems(clause);
    const answers = this.clauses.filter((each) => each.message > clause.message && !hasCue(each) && !each.keeps);
    if (Array.isArray(own) && !answers.some((each) => says('corrects', each.text))) return own;
    if (answers.some(saysWholeOrder)) return 'whole_order';

    const named = answers.flatMap((each) => this.mentions.get(each)!);
    const count = answers.map((each) => countIn(each.text)).find((each) => each !== undefined);
    if (named.length > 0) return itemsOf(named);
    const again = this.mentions.get(clause)!.map((each) => ({ ...each, count }));
    return count !== undefined && again.length > 0 ? itemsOf(again) : own;
  }

  /** For a clause that names nothing: "I bought a lamp. It is broken." */
  impliedBy(clause: BoundClause): Request['items'] {
    const { lines } = this.order;
    const damage = clause.problem !== 'none';
    if (!damage && hasOrderAsObject(clause)) return 'whole_order';

    const background = this.clauses.filter((each) => !hasCue(each) && !each.keeps && each.declines.length === 0);
    const named = background.flatMap((each) => this.mentions.get(each)!);
    const count = countIn(clause.text);
    if (named.length === 0 && background.some((each) => namesSomethingElse(each, lines, []))) return 'unclear';
    if (named.length === 0 && !damage && count === undefined) return 'whole_order';
    if (named.length === 0 && lines.length !== 1) return 'unclear';

    const several = speaksOfSeveral(clause);
    const meant = named.length > 0 ? named : [{ lines, count, plural: several, start: 0, end: 0 }];
    // "I bought three mugs" counts what was bought, not what is wrong.
    const items = itemsOf(meant.map((each) => ({ ...each, count, plural: several })));
    return items.length === 1 || several ? items : 'unclear';
  }

  /** The lines that the customer says are fine, or are to be left alone. */
  kept(): Set<string> {
    const keeping = this.clauses.filter((each) => (each.keeps || each.declines.length > 0) && !hasCue(each));
    return new Set(
      keeping.flatMap((each) => this.mentions.get(each)!.flatMap(({ lines }) => lines.map(({ id }) => id))),
    );
  }

  private ownItems(clause: BoundClause): Meant {
    const mentions = this.mentions.get(clause)!;
    if (namesSomethingElse(clause, this.order.lines, mentions)) return 'unclear';
    // "A mug instead of the lamp": which was ordered and which came cannot be told from the names alone.
    if (mentions.length > 1 && /\b(?:instead of|rather than|not the|or)\b|而不是|或/.test(clause.text))
      return 'unclear';
    if (mentions.length > 0) return itemsOf(mentions);
    return saysWholeOrder(clause) ? 'whole_order' : 'unsaid';
  }
}

function itemsOf(mentions: readonly Mention[]): Item[] | 'unclear' {
  const items = mentions.map(unitsOf);
  if (items.includes(undefined)) return 'unclear';
  return [...new Map(items.flatMap((each) => each ?? []).map((item) => [item.lineId, item])).values()];
}

function unitsOf({ lines, count, plural }: Mention): Item[] | undefined {
  const units = lines.reduce((total, line) => total + line.quantity, 0);
  const all = lines.map((line) => ({ lineId: line.id, quantity: 'all' as const }));
  if (count === 'all' || count === units || (count === undefined && (plural || units === 1))) return all;
  const [only, ...others] = lines;
  if (typeof count !== 'number' || others.length > 0 || count > units) return undefined;
  return [{ lineId: only!.id, quantity: count }];
}
