import { folded } from '../../platform/text.js';
import type { Fact } from '../../tickets/statement.js';

const NUMBER_WORD =
  'two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand';
const TIME_UNIT = '(?:business |working )?(?:hour|day|week|month|year)s?';

/** Each pattern takes in the unit beside a number, so that an article's "24 months" does not vouch for "$24". */
const CLAIMS = [
  // An address or a host is tried only from its start, or a long word would be scanned from each of its letters.
  /(?:https?:\/\/|www\.)[^\s<>"）)。，]*[^\s<>"）)。，.,!?]|(?<![\w.+-])[\w.+-]+@[\w.-]*\w|\b(?=[a-z\d])(?<![a-z\d]-+)[a-z\d-]{2,}(?:\.[a-z]{2,})+\b(?:\/\S*\w)?/gi,
  new RegExp(
    String.raw`\p{Sc}? ?\p{N}(?:[\p{N}.,:/-]*\p{N})?(?: ?(?:%|\p{Sc}|${TIME_UNIT}|dollars?|euros?|pounds?|个?(?:工作日|小时|[天日周月年元块折])))?`,
    'giu',
  ),
  new RegExp(
    String.raw`\b(?:(?:${NUMBER_WORD})(?:[ -](?:${NUMBER_WORD}|${TIME_UNIT}))*|(?:within|in) (?:an?|one|a few) ${TIME_UNIT}|one (?:${TIME_UNIT}|dollar|euro|pound))\b`,
    'gi',
  ),
  /\b(?:January|February|March|April|(?<=\b(?:in|by|of|until) )May|June|July|August|September|October|November|December)\b/g,
  /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|(?:next|this) week(?:end)?|(?:by|later) today)\b/gi,
  /[一二两三四五六七八九十百千万几半]{1,20}个?(?:工作日|小时|[天日周月年元块折])|[明后今][天晚早]|下周|(?:星期|周)[一二三四五六日天末]/g,
];

/** Offers that need no number. Spotting them in free text is best effort. */
const PROMISES =
  /\b(?:(?:we|i)(?:'ve|'ll| have| will| are| am|'re|'m)? (?:now |also |already )?(?:refund|cancel|replac|resend|reship|credit|upgrad|waiv)\w*|(?:has|have|will) (?:been|be) (?:refunded|cancell?ed|replaced|credited)|(?:issued|processed|started|arranged|approved) (?:a|the|your) (?:\w+ )?(?:refund|return|replacement)|your refund (?:is|has|will)|voucher|coupon|discount|gift card|store credit|compensat\w+|free of charge|free (?:shipping|replacement|gift)|full refund)|优惠券|代金券|补偿|赔偿|赠送|免费|(?:已|将|会)经?(?:为您)?(?:办理|安排|全额)?(?:退款|取消|补发|换货)/gi;

export const offersIn = (text: string): string[] => text.replaceAll('’', "'").match(PROMISES) ?? [];

/** A fact that is typed out in full is as good as its placeholder, unless it is a bare figure that could mean anything. */
export function withoutValues(text: string, facts: readonly Fact[]): string {
  const values = facts.map(({ value }) => folded(value)).filter((value) => !/^\d{0,3}$/.test(value));
  return [...new Set(values)].toSorted((a, b) => b.length - a.length).reduce(withoutValue, text);
}

/** Not where it is part of a longer figure. A value may be a whole passage, which is too long for a pattern. */
function withoutValue(text: string, value: string): string {
  return text.replaceAll(value, (_, start: number) => {
    const end = start + value.length;
    return /[\d.,]/.test(text[start - 1] ?? '') || /^[.,]?\d/.test(text.slice(end, end + 2)) ? value : '\n';
  });
}

/** Each number, date, link and address in a text, in one spelling. */
export function claimsIn(text: string): string[] {
  const found: string[] = [];
  CLAIMS.reduce((rest, pattern) => rest.replace(pattern, (claim) => (found.push(claim), '\n')), text);
  return found.map((claim) =>
    claim
      .trim()
      .toLowerCase()
      .replace(/(hour|day|week|month|year)s$/, '$1'),
  );
}
