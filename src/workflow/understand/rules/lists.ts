import type { Line } from '../../../connectors/shops/shop.js';
import { problemIn, says } from '../../../languages/cues.js';
import type { Clause } from '../reading.js';
import { hasCue } from './clauses.js';
import { mentionsIn, withoutMentions } from './mentions.js';
import type { Mention } from './mentions.js';
import { otherThingIn } from './other-things.js';
import { isException, isFiller, opensTopic, saysWholeOrder } from './phrases.js';
import { canName, DETERMINERS } from './vocabulary.js';

/** What may follow a name in a list: "… to my gift card", "… that I bought in May". */
const TRAILING =
  /\b(?:to|via|using|(?:that |which )?i (?:bought|ordered|got|received))\b(?!.*\b(?:is|are|was|were)\b).*$/;
const ADDING = /^(?:and|plus|&|so|as well as|along with|together with|和|以及|还有)$/;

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
    const head = parts.slice(0, index).findLast((other) => !other.bare);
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
  const names = lines.map((line) => line.name.toLowerCase().replaceAll('&', 'and'));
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
  // "Ripped jeans" are not damaged.
  const onlyInName = mentions.length > 0 && problemIn(withoutMentions(clause.text, mentions, 'it')) === 'none';
  return { ...clause, problem: onlyInName ? 'none' : clause.problem, mentions, bare: isBare(clause, mentions), list };
}

function isBare(clause: Clause, mentions: readonly Mention[]): boolean {
  const { text, numbers } = clause;
  const rest = numbers.reduce(
    (number, { value }) => number.replaceAll(value.toLowerCase(), ' '),
    withoutMentions(text, mentions),
  );
  if (mentions.length + numbers.length > 0 && isFiller(rest)) return true;
  if (hasCue(clause)) return false;
  const startsWithItem = mentions.length > 0 && isFiller(text.slice(0, mentions[0]!.start));
  return (
    (startsWithItem && !clause.keeps && isFiller(rest.replace(TRAILING, ''))) || isOnlyNoun(clause, mentions, rest)
  );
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
  const tail = parts.slice(index + 1).find((part) => !part.bare);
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
  const [previous, part, next] = [parts[index - 1]!, parts[index]!, parts[index + 1]];
  if (says('adds', part.text) || (part.joiner === 'and' && previous.sentence < part.sentence)) return head;
  const inSentence = head.sentence === part.sentence;
  const announced = head.message === part.message && /:|\bfollowing\b|以下|下面/.test(head.text);
  if (!inSentence && !announced) return undefined;

  const continues = () => {
    if (part.mentions.length > 0) {
      const joined = ADDING.test(part.joiner) || (/^[,;]$/.test(part.joiner) && head.wishes.length > 0);
      return announced || endsInName(head) || (joined && head.mentions.length > 0);
    }
    if (part.numbers.length === 0) {
      // A name at the foot of the mail is no unknown product.
      const afterItem = inSentence || previous.mentions.length > 0;
      return afterItem && endsInName(head) && (announced || head.mentions.length > 0);
    }
    const ofNumbers = head.numbers.length > 0 ? inSentence || head.mentions.length === 0 : announced;
    return ofNumbers && (announced || endsInName(head)) && !startsNextRequest(part, next);
  };
  return continues() ? head : undefined;
}

function endsInName({ text, mentions, numbers }: Part): boolean {
  const end = text.replace(/(?:\s(?:please|back)|[^\p{L}\d:]){1,9}$/u, '');
  return (
    /(?::|[x×]\s?\d{1,3})$/.test(end) ||
    (mentions.at(-1)?.end ?? -2) >= end.length - 1 ||
    numbers.some(({ value }) => end.endsWith(value.toLowerCase()))
  );
}

/** A number that belongs with what follows it: "cancel A-1; for A-2, …", "cancel, the mug is broken". */
function startsNextRequest(part: Part, next: Part | undefined): boolean {
  if (opensTopic(part) || part.joiner === ';') return true;
  const needsNumber = next?.sentence === part.sentence && next.numbers.length === 0 && hasCue(next);
  return needsNumber && !/^(?:and|because|as|因为)$/.test(next.joiner) && !/^(?:and|和|、)$/.test(part.joiner);
}
