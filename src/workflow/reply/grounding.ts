import { folded } from '../../platform/text.js';
import type { Fact } from '../../tickets/statement.js';
import { languageOf } from '../understand/rules/language.js';
import type { Placeholders, Slot } from './placeholders.js';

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

/** However it is phrased, a draft may speak of an action only where a statement does. */
const ACTION_WORDS = [
  /refund|reimburs|money back|退款|退钱|退回/i,
  /\breturn|退货/i,
  /cancel|取消/i,
  /replace|exchange|换货|补发/i,
];

/** What code can find wrong with a draft's body. Any of it is a veto. */
export function vetoes(body: string, placeholders: Placeholders, language: string, translated = false): string[] {
  const { slots } = placeholders;
  const used = placeholders.usedIn(body);
  const rendered = placeholders.render(body);
  const own = folded(placeholders.ownWords(body));
  const articles = slots.flatMap(({ facts }) => facts.filter(isArticle).map(({ value }) => folded(value))).join('\n');

  const problems = slots.flatMap((slot) => omissions(slot, used, rendered, translated));
  if (/\{\{|\}\}|\[[A-Z]+_\d+\]|<\/?(?:think|tool_call)/.test(own)) {
    problems.push('It has a placeholder or a tag that stands for nothing.');
  }
  // In translation a figure parts from its English unit.
  const vouched = new Set([...claimsIn(articles), ...((translated && articles.match(/\d+/g)) || [])]);
  const invented = claimsIn(
    withoutValues(
      own,
      slots.flatMap(({ facts }) => facts),
    ),
  ).filter((claim) => !vouched.has(claim));
  if (invented.length > 0) problems.push(`No fact stands behind: ${[...new Set(invented)].join(', ')}.`);

  const offered = articles.toLowerCase();
  const promised = [...new Set(offersIn(own))].filter((words) => !offered.includes(words.toLowerCase()));
  if (promised.length > 0)
    problems.push(`Only a statement may announce or offer something: "${promised.join('", "')}".`);
  const stated = slots.map(({ text }) => text).join('\n');
  const unstated = ACTION_WORDS.flatMap((word) => (word.test(stated) ? [] : (word.exec(own)?.[0] ?? [])));
  if (unstated.length > 0) problems.push(`No statement speaks of: ${unstated.join(', ')}.`);
  if ((languageOf(own) ?? language) !== language) problems.push(`It is not in the customer's language (${language}).`);
  return problems;
}

export const offersIn = (text: string): string[] => text.replaceAll('’', "'").match(PROMISES) ?? [];

const isArticle = ({ name }: { name: string }) => name === 'article';

function omissions(
  { id, verbatim, facts }: Slot,
  used: readonly string[],
  rendered: string,
  translated: boolean,
): string[] {
  const times = used.filter((name) => name === id).length;
  if (times > 0 && translated) return [`{{${id}}} is in English: say it in the customer's language.`];
  if (times > 1) return [`{{${id}}} stands more than once.`];
  if (times === 1) return [];
  if (verbatim && !translated) return [`{{${id}}} must stand in the draft as that placeholder.`];
  return facts
    .filter((fact) => !isArticle(fact) && !rendered.includes(fact.value))
    .map((fact) => `{{${fact.id}}} is left out.`);
}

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
