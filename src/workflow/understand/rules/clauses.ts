import { declinesIn, problemIn, says, upTo, wishesIn, without, withoutDeclines } from '../../../languages/cues.js';
import { wantsGoods } from '../../../tickets/request.js';
import { asksForMoney, isRefundWish } from '../../../tickets/wishes.js';
import type { Wish } from '../../../tickets/wishes.js';
import type { Clause } from '../reading.js';
import { withoutAddresses } from './addresses.js';
import { numbersIn } from './numbers.js';
import { normalise, plainWords } from './spelling.js';

/** A line break ends a sentence too, unless a list follows. */
const SENTENCE_END =
  /(?<=[!?。])(?![!?。])|(?<=(?<!\b(?:no|nr|mr|mrs|ms|dr|\n\d\d?))\.)(?=\s)|(?<=[a-z]{2}\.)(?!com|co\b|net|org)(?=[a-z]{1,12} )|(?<!:\s?)\n(?!\n?(?:[-*•]|\d\d?[.)])\s)/i;
const JOINER = new RegExp(
  `(${[
    String.raw`(?<!\d),|,(?!\d{3}\b)|[;\n&]|(?<!把[^,退]{1,20})、| - |(?<=\s)(?<!\([^()]{0,30})\d\) `,
    String.raw`(?<!go ahead )\b(?:and|but|because|since|then|plus|while|although|though|however|due to|as well as|along with|together with)\b`,
    String.raw`(?<!\b(?:is|are|was|if) )\bso\b(?! (?:much|long|late|quickly|fast))|\bas(?= (?:i|it(?! is\W*$)|we|my|they|the)\b)`,
    String.raw`(?=\b(?:except|apart from|other than|aside from|excluding|minus|i meant?)\b)`,
    String.raw`(?<!\b(?:is|was|are|were|it's) )(?=\bnot (?:the|order|#|[a-z]{0,3}-?\d))`,
    String.raw`但是|不过|可是|另外|还有(?![一两二三\d])|然后|因为|所以|以及|(?<=\p{sc=Han}|\d)(?<!把[^,退]{1,20})和|(?<=\p{sc=Han}) (?=\p{sc=Han})`,
    String.raw`(?=其[他它余]|剩下|除了)|(?<=除了[^都他它余下]{1,12})(?=都|全)`,
  ].join('|')})`,
  'u',
);
/** Attributes pasted from a product page or a form: `{'colour': 'red', 'size': 'M'}`. */
const ATTRIBUTES = /\{[^{}]{0,400}\}/g;
/** An order that is only compared with: "the same as A-1", "a duplicate of A-1". */
const COMPARED = /\b(?:same as|duplicates?(?: of)?|copy of|instead of|unlike|replaces) (?:my )?(?:order )?#?[\w-]+/g;
/** A condition that holds for the words before it too: "refund me if it is late", but not "refund me or else". */
const GOVERNS_BACK = /^(?:if|unless|in case|in the event|once|when|after|should|before|maybe|perhaps)\b|^\p{sc=Han}/u;

export interface Sentence {
  readonly text: string;
  readonly clauses: Clause[];
  /** It is a question, and no request about an order. */
  readonly asks: boolean;
  /** It asks about the shop's rules. */
  readonly general: boolean;
}

type Cues = Pick<Clause, 'wishes' | 'problem' | 'declines' | 'keeps' | 'hedged'>;

export const hasCue = (clause: Cues): boolean => clause.wishes.length > 0 || clause.problem !== 'none';
export const wantsAction = (clause: Cues): boolean => clause.problem !== 'none' || clause.wishes.some(isRefundWish);

export const changesOrder = (clause: Cues): boolean => clause.problem !== 'none' || clause.wishes.some(leadsToAction);
const leadsToAction = (wish: Wish) => asksForMoney(wish) || ['exchange', 'replace', 'credit', 'address'].includes(wish);

/** Takes messages apart. Nothing, if they have more than `mostClauses` clauses. */
export function sentencesOf(messages: readonly string[], mostClauses: number): Sentence[] | undefined {
  const sentences = messages.flatMap((other, message) =>
    withoutAddresses(normalise(other))
      .replace(/\bto:?\n+(?=that address)/g, 'to ')
      .replace(ATTRIBUTES, '{}')
      .split(SENTENCE_END)
      .map((text) => ({ text: text.trim(), message, parts: partsOf(without('unlessShipped', plainWords(text))) }))
      .filter(({ parts }) => parts.length > 0),
  );
  const parts = sentences.flatMap((sentence) => sentence.parts);
  if (parts.length > mostClauses) return undefined;
  const particular = parts.some(
    ({ text }) => says('particular', text) || problemIn(text) !== 'none' || numbersIn(text).length > 0,
  );
  // Where the order has been sent, the policy says where it is. A request for more than that is left to a person.
  const isConditional = sentences.some(({ text }) => says('unlessShipped', plainWords(text)));
  const otherwise = sentences.filter(({ text }) => isConditional && says('ifShipped', plainWords(text)));
  const settled = !otherwise.some(({ text }) => says('acts', plainWords(text)));
  return sentences
    .filter((sentence) => !otherwise.includes(sentence))
    .map((sentence, index) => readSentence(sentence, index, particular, settled));
}

type Part = Pick<Clause, 'text' | 'joiner'>;

function partsOf(sentence: string): Part[] {
  const pieces = sentence.replace(/, (?:however|unfortunately|sadly),|https?:\/\/\S+/g, '').split(JOINER);
  const parts: Part[] = [];
  let joiner = '';
  for (const [index, piece] of pieces.entries()) {
    const text = piece.replace(/^\s*(?:[-*•]|\d\d?[.)])\s/, '').trim();
    if (index % 2 === 1) joiner = text || joiner;
    else if (/[\p{L}\d]/u.test(text)) {
      parts.push({ text, joiner });
      joiner = '';
    }
  }
  return parts;
}

/** Unless the customer has spoken of something `particular`, "Can I get a refund?" asks about the rules. */
function readSentence(
  { text, message, parts }: { text: string; message: number; parts: Part[] },
  sentence: number,
  particular: boolean,
  settled: boolean,
): Sentence {
  const words = plainWords(text);
  // Each clause lists its numbers, so one that is repeated would be listed by the square.
  const numbers = [...new Map(numbersIn(text).map((number) => [`${number.called} ${number.value}`, number])).values()];
  const question = words.includes('?') || says('question', words);
  const general = question && numbers.length === 0 && says('general', words);

  const clauses: Clause[] = [];
  let unreal = false;
  for (const [index, part] of parts.entries()) {
    const stated: string = unreal ? '' : upTo('conditional', part.text);
    unreal = stated !== part.text;
    const aboutRules = general && (says('general', part.text) || !says('particular', part.text));
    const supposed = GOVERNS_BACK.test(part.text.slice(stated.length)) || isTakenBack(parts, index);
    // A character that was lost may have been a "not".
    const meant =
      !supposed && !part.text.includes('\ufffd') && !(question && !particular) && !sharesMood(part, clauses.at(-1));
    const cues = aboutRules ? onlyTalk(part.text) : cuesOf(part.text, stated, meant);
    const tokens = new Set(part.text.replace(COMPARED, '').match(/[a-z\d]+(?:-[a-z\d]+)*/g));
    const own = numbers.filter(({ value }) =>
      ['', 'order', 'order-', 'no'].some((glued) => tokens.has(glued + value.toLowerCase())),
    );
    const unlessShipped = (settled && says('unlessShipped', words)) || undefined;
    const item = wantsGoods(cues) ? upTo('inPlace', part.text) : part.text;
    const wanted = part.text.slice(item.length) || undefined;
    clauses.push({ ...part, text: item.trim(), wanted, unlessShipped, message, sentence, ...cues, numbers: own });
  }
  const asks = question && !clauses.some(hasCue) && numbers.every(({ called }) => called === 'nothing');
  return { text, clauses, asks, general };
}

/** By what follows it: "cancel it, if it is not here by Friday", "I wanted to return it, but …". */
function isTakenBack(parts: readonly Part[], index: number): boolean {
  const [part, next] = [parts[index]!, parts[index + 1]];
  if (!next) return false;
  if (next.joiner === 'but' && /\bwanted\b/.test(part.text)) return true;
  const condition = /^(?:only )?(?:if|unless)\b|^如果/.test(next.text) && says('conditional', next.text);
  return condition && index + 2 === parts.length && next.joiner !== 'and' && !says('acts', next.text);
}

/** In "why did you cancel it and refund me", the second verb is no more an order than the first. */
function sharesMood({ text, joiner }: Part, before?: Clause): boolean {
  const unasked = before && !hasCue(before) && says('acts', before.text);
  return unasked === true && joiner === 'and' && /^(?:cancel|refund|return)\b/.test(text);
}

const onlyTalk = (text: string): Cues => ({
  wishes: [],
  problem: 'none',
  declines: [],
  keeps: false,
  hedged: says('acts', text),
});

/** `stated` is the part of the clause that no "if" governs. A wish that moves money counts only where it is `meant`. */
function cuesOf(whole: string, stated: string, meant: boolean): Cues {
  const plain = (words: string) => without('withdraws', without('falseFriends', words));
  const text = plain(whole);
  const status = wishesIn(text).includes('refund_status');
  const declines = status ? [] : declinesIn(text);
  const requested = meant && !says('enquires', text) ? wishesIn(withoutDeclines(plain(stated))) : [];

  // Other goods, credit or an address that is only spoken of is for a person to look at.
  let wishes: Wish[] = wishesIn(withoutDeclines(text)).flatMap((wish) => {
    if (!leadsToAction(wish) || requested.includes(wish)) return [wish];
    return asksForMoney(wish) ? [] : [wish === 'address' ? 'redirect' : 'change'];
  });
  if (wishes.includes('address')) wishes = wishes.filter((wish) => wish !== 'redirect' && wish !== 'exchange');
  if (status) wishes = ['refund_status'];
  else if (says('adjusts', text)) wishes = ['change'];

  // "My parcel is missing" is about the whole delivery, and "the wrong address" is no fault of the goods.
  const found = problemIn(without('falseFriends', stated));
  const ofDelivery =
    found !== 'damaged' && wishes.some((wish) => ['not_received', 'redirect', 'address'].includes(wish));
  const problem = ofDelivery ? 'none' : found;
  const unharmed = problem === 'none' && problemIn(stated) !== 'none';
  const talksOfActing = wishes.length === 0 && declines.length === 0 && says('acts', text);
  const wonders = problem !== 'none' && /^(?:is|are|was|were|will|does|could) (?:it|the|this|my|they)\b|吗/.test(text);
  return {
    wishes,
    problem,
    declines,
    keeps: (says('keeps', text) || unharmed) && wishes.length === 0 && problem === 'none',
    hedged: talksOfActing || wonders || says('hedges', text),
  };
}
