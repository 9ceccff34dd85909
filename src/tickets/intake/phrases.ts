import type { Line } from '../../connectors/shops/shop.js';
import type { Mention } from './mentions.js';
import type { Clause } from './reading.js';

const FILLER =
  /\b(?:the|my|a|an|this|that|these|those|also|too|as well|please|pls|thanks|just|only|both|all|of|from|in|on|it|its|it's|is|was|orders?|number|no|x|one|two|three|four|five|\d{1,3})\b|订单|单号|号|里面?|中|的|还有|也|是|这个|那个|[一两三四五\d][个件只台双]|子|[^\p{L}]/gu;
const GENERIC = new Set(
  `order orders purchase item items product products thing things goods stuff money payment refund return amount full
  whole entire complete recent last latest new first second other one ones it them everything all price cost back
  cancellation label request total online original`.split(/\s+/),
);
const DETERMINER = '(?:the|my|this|that|these|those|a|an|your|both|two|one of the)';
const ENDS_PHRASE = String.raw`(?=\s+(?:in|from|of|on|for|that|which|i|you|we|is|are|was|were|has|have|had|arrived|came|does\w*|did\w*|do|don't|won't|stopped|keeps|broke|leaks|back|please|as|to|it|now|today|asap|instead|at|with|via)\b|\s*[^\w\s'-]|\s*$)`;
const PHRASE = String.raw`((?:[a-z'-]+ ){0,3}?[a-z'-]+)${ENDS_PHRASE}`;
const THINGS = [
  new RegExp(
    String.raw`\b(?:cancel|return(?:ing)?|refund(?: me)?(?: for| on| of)?|back for|send(?:ing)?(?: back)?|missing) ${DETERMINER} ${PHRASE}`,
    'g',
  ),
  new RegExp(String.raw`(?:^|\b(?:but|hi|hello|that|received|got|with) )${DETERMINER} ${PHRASE}`, 'g'),
  new RegExp(
    String.raw`^(?!(?:i|we|you|it|they|he|she|please|can|could|what|how|when|where|why|there|this|that|which|order)\b)([a-z'-]+(?: [a-z'-]+)?)(?= (?:is|are|was|were|arrived|came|in order|from order)\b)`,
    'g',
  ),
  /(?:退掉?|取消|少发了?|漏发了?|少了|缺了)(?![款货钱回单费订])(?:这个|那个|一[个件台双下]|掉)?(\p{sc=Han}{2,6})/gu,
  /(?:^|的|这个|那个)(?!.{0,2}(?:收到|到货|打开|发现|已经))(\p{sc=Han}{1,5}?)(?:是|都|已经?|也|有点?)?(?:[摔压]?[坏碎破裂断]|损坏|不亮|不能用|发错|漏)/gu,
];
const CHINESE_GENERIC = /订单|定单|东西|商品|产品|货|这|那|我|你|它|全部|整|就|都|一下|吧|了|谢谢|可以|申请/;
const WHOLE_ORDER =
  /\b(?:whole|entire|complete) (?:order|lot|thing|purchase)|\beverything\b|\ball (?:of it|(?:of )?(?:the |my )?items)|\bboth items|整单|整个订单|全部|所有/;
const ORDER_AS_OBJECT =
  /\b(?:cancel\w*|return(?:ing)?|refund(?: me)?(?: for| on| of)?|back for) (?:(?:the|my|this|that|our) )?(?:\w+ )?(?:orders?\b|purchase\b|#?[a-z]{0,4}-?\d)|(?:取消|退掉?)(?:这个|我的|一下)?(?:订单|[a-z]{0,4}-?\d)/;

/** Whether the clause is nothing but names of items and order numbers, as in a list. */
export function isBare({ text, numbers }: Clause, mentions: readonly Mention[]): boolean {
  const withoutItems = mentions.reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)} ${rest.slice(end)}`,
    text,
  );
  const rest = numbers.reduce((each, { value }) => each.replaceAll(value.toLowerCase(), ' '), withoutItems);
  return (mentions.length > 0 || numbers.length > 0) && rest.replace(FILLER, '') === '';
}

/** Whether the clause is about a thing that is on none of the lines: another product, a part, the packaging. */
export function namesSomethingElse({ text }: Clause, lines: readonly Line[], mentions: readonly Mention[]): boolean {
  const names = lines.map((line) => line.name.toLowerCase()).join(' ');
  return THINGS.flatMap((pattern) => [...text.matchAll(pattern)]).some(({ 0: match, 1: thing = '', index }) => {
    const end = index + match.lastIndexOf(thing) + thing.length;
    if (/\p{sc=Han}/u.test(thing)) {
      return !CHINESE_GENERIC.test(thing) && !mentions.some((each) => each.start < end && each.end >= end - 1);
    }
    const noun = thing.split(' ').at(-1)!;
    if (mentions.some((each) => each.start < end && end <= each.end)) return false;
    // The first half of a name that "and" has cut in two is no other thing.
    return !GENERIC.has(noun) && !names.includes(`${noun} and `) && !names.includes(`${noun} & `);
  });
}

export const saysWholeOrder = ({ text }: Clause): boolean => WHOLE_ORDER.test(text);
export const hasOrderAsObject = ({ text }: Clause): boolean => ORDER_AS_OBJECT.test(text);
export const speaksOfSeveral = ({ text }: Clause): boolean =>
  /\b(?:both|all|them|they|these|those|orders)\b|都|它们|两个/.test(text);
export const speaksOfAnotherOrder = ({ text }: Clause): boolean =>
  /\b(?:an)?other (?:order|one)|\b(?:first|second|older|newer|earlier|previous|duplicate) (?:order|one)|另一|另外一|其他订单|第[一二]/.test(
    text,
  );
