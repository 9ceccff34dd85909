import type { Line } from '../../connectors/shops/shop.js';
import { hasCue } from './clauses.js';
import { problemIn, says } from './cues/cues.js';
import { mentionsIn, withoutMentions, type Mention } from './mentions.js';
import { otherThingIn } from './other-things.js';
import { isException, isFiller, saysWholeOrder } from './phrases.js';
import type { Clause } from './reading.js';
import { canName, DETERMINERS } from './vocabulary.js';

/** What may follow a name in a list: "… to my gift card", "… that I bought in May". */
const TRAILING = /\b(?:to|via|using|(?:that |which )?i (?:bought|ordered|got|received))\b(?!.*\b(?:is|are|was|were)\b).*$/;

/** A clause, once it is known which of its words name items. */
export interface Part extends Clause {
  readonly mentions: readonly Mention[];
  /** It is nothing but names and numbers. */
  readonly bare: boolean;
  /** The place of the clause whose verb it shares. Its own, if it is in no list. */
  readonly list: number;
}

/** Gives each member of a list what the list says: "return the lamp and the mug", "the lamp and the mug are broken". */
export function withListsRead(clauses: readonly Clause[], lines: readonly Line[]): Part[] {
  const parts = rejoined(clauses, lines).map((clause, index) => partOf(clause, lines, index));
  for (const [index, part] of parts.entries()) {
    const head = parts.slice(0, index).findLast((each) => !each.bare);
    if (head && isExcepted(part, head)) parts[index] = { ...part, bare: false, ...exceptionTo(head) };
    else if (part.bare && !hasCue(part)) {
      const source = verbAfter(parts, index, head) ?? verbBefore(parts, index, head);
      if (!source) continue;
      const { wishes, problem, declines, keeps, hedged, list } = source;
      parts[index] = { ...part, wishes, problem, declines, keeps, hedged, list };
    }
  }
  return parts;
}

/** Mends a name that its own "and" has cut in two, such as "Salt and pepper set". */
function rejoined(clauses: readonly Clause[], lines: readonly Line[]): Clause[] {
  const names = lines
    .map((line) => line.name.toLowerCase().replaceAll('&', 'and'))
    .filter((name) => name.includes(' and '));
  const result: Clause[] = [];
  for (const clause of clauses) {
    const last = result.at(-1);
    const seam = `${last?.text.split(' ').at(-1)} and ${/^\w*/.exec(clause.text)![0]}`;
    if (!last || !/^(?:and|&)$/.test(clause.joiner) || !names.some((name) => name.includes(seam))) result.push(clause);
    else {
      const [text, numbers] = [`${last.text} ${clause.text}`, [...last.numbers, ...clause.numbers]];
      result[result.length - 1] = { ...(hasCue(last) ? last : clause), joiner: last.joiner, text, numbers };
    }
  }
  return result;
}

function partOf(clause: Clause, lines: readonly Line[], list: number): Part {
  const mentions = mentionsIn(clause.text, lines);
  const withoutItems = withoutMentions(clause.text, mentions);
  const rest = clause.numbers.reduce((each, { value }) => each.replaceAll(value.toLowerCase(), ' '), withoutItems);
  // "Ripped jeans" are not damaged.
  const problem = mentions.length > 0 && problemIn(withoutItems) === 'none' ? 'none' : clause.problem;
  const named = mentions.length > 0 || clause.numbers.length > 0;
  const head = hasCue(clause) || clause.keeps || !isFiller(clause.text.slice(0, mentions[0]?.start ?? 0)) ? rest : rest.replace(TRAILING, '');
  const bare = (named && isFiller(mentions.length > 0 ? head : rest)) || (!hasCue(clause) && isOnlyNoun(clause, mentions, rest));
  return { ...clause, problem, mentions, bare, list };
}

/** "The toaster", where no line is one, belongs to its list all the same, and will make the request unclear. */
function isOnlyNoun(clause: Clause, mentions: readonly Mention[], rest: string): boolean {
  if (/\p{sc=Han}/u.test(rest)) {
    return (
      /^(?:和|、|以及)$/.test(clause.joiner) &&
      rest.length <= 8 &&
      otherThingIn({ ...clause, wishes: ['return'] }, mentions) === 'product'
    );
  }
  const words = rest.match(/[a-z][a-z'-]*/g) ?? [];
  const nouns = words.filter((word) => !isFiller(word));
  const listed = mentions.length > 0 || DETERMINERS.has(words[0] ?? '') || /^(?:and|;|&|)$/.test(clause.joiner);
  const isThing = mentions.length > 0 || otherThingIn({ ...clause, wishes: ['return'] }, mentions) === 'product';
  return listed && nouns.length > 0 && nouns.length <= 3 && nouns.every(canName) && isThing && !says('courtesy', rest);
}

const isExcepted = (part: Part, head: Part) =>
  !hasCue(part) &&
  head.sentence === part.sentence &&
  (isException(part) || (part.bare && part.joiner === 'but' && saysWholeOrder(head)));

/** "Return all but the lamp" keeps it, "all is fine but the lamp" does not, and "all came but the lamp" misses it. */
function exceptionTo(head: Part): Partial<Clause> {
  if (hasCue(head)) return { keeps: true };
  const arrived = !head.keeps && /\b(?:arrived|came|received|got)\b|收到|到了/.test(head.text);
  return { keeps: false, problem: arrived ? 'missing' : 'none' };
}

/** The clause that ends the list and gives it its verb: "… and the mug are broken". */
function verbAfter(parts: readonly Part[], index: number, head: Part | undefined): Part | undefined {
  const { sentence } = parts[index]!;
  const tail = parts.slice(index + 1).find((each) => !each.bare);
  if (tail?.sentence !== sentence || !/^(?:and|&|和|以及|、)$/.test(tail.joiner)) return undefined;
  const opening = /^(?:(?:the|my|order|订单|#) ?)*/.exec(tail.text)![0].length;
  const startsWithName =
    (tail.mentions[0]?.from ?? Infinity) <= opening ||
    tail.numbers.some(({ value }) => tail.text.startsWith(value.toLowerCase(), opening));
  const plural = /\b(?:are|were|both|have|do)\b|都/.test(tail.text);
  return startsWithName && (plural || head?.sentence !== sentence) ? tail : undefined;
}

/** The clause that opens the list: "return the lamp, …". */
function verbBefore(parts: readonly Part[], index: number, head: Part | undefined): Part | undefined {
  if (!head) return undefined;
  const part = parts[index]!;
  if (says('adds', part.text) || (part.joiner === 'and' && parts[index - 1]!.sentence < part.sentence)) return head;
  const announces = head.message === part.message && /:|\bfollowing\b|以下|下面/.test(head.text);
  if (head.sentence !== part.sentence && !announces) return undefined;

  const end = head.text.replace(/(?:\s(?:please|back)|[^\p{L}\d:])+$/u, '');
  const endsInName =
    end.endsWith(':') ||
    /[x×]\s?\d+$/.test(end) ||
    (head.mentions.at(-1)?.end ?? -2) >= end.length - 1 ||
    head.numbers.some(({ value }) => end.endsWith(value.toLowerCase()));
  if (part.mentions.length > 0) {
    const joined = /^(?:and|plus|&|so|as well as|along with|together with|和|以及|还有)$/.test(part.joiner);
    const follows = joined || (/^[,;]$/.test(part.joiner) && head.wishes.length > 0);
    return endsInName || announces || (follows && head.mentions.length > 0) ? head : undefined;
  }
  if (part.numbers.length === 0) {
    const continues = head.sentence === part.sentence || parts[index - 1]!.mentions.length > 0;
    return endsInName && continues && (head.mentions.length > 0 || announces) ? head : undefined;
  }

  // A number goes on a list of numbers, unless it opens the next topic: "…; for A-2, return the mug".
  const next = parts[index + 1];
  const opensTopic =
    /^(?:for|in|from|on|about|regarding|re)\b|^关于/.test(part.text) ||
    part.joiner === ';' ||
    (next?.sentence === part.sentence &&
      next.numbers.length === 0 &&
      hasCue(next) &&
      !/^(?:and|because|as|因为)$/.test(next.joiner) &&
      !/^(?:and|和|、)$/.test(part.joiner));
  const ofNumbers = head.numbers.length > 0 ? head.sentence === part.sentence || head.mentions.length === 0 : announces;
  return (endsInName || announces) && ofNumbers && !opensTopic ? head : undefined;
}
