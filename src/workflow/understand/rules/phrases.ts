import type { Clause } from '../reading.js';

const FILLER =
  /\b(?:the|my|a|an|this|that|these|those|also|too|as well|same|goes|so|please|asap|now|today|right away|immediately|back|thanks|sorry|just|only|both|all|of|from|in|on|for|with|about|regarding|re|it|its|it's|is|are|was|(?:last |latest |recent )?orders?|number|no|qty|x|one|two|three|four|five|x?\d{1,3}x?)\b|订单|单号|号|里面?|中|的|还有|[和跟与]|关于|也|是|一样|这个|那个|[一两三四五\d][个件只台双]|[^\p{L}]/gu;

const matching =
  (pattern: RegExp) =>
  ({ text }: Pick<Clause, 'text'>): boolean =>
    pattern.test(text);

/** Whether, with its items and numbers taken out, a text says nothing. */
export const isFiller = (text: string): boolean => text.replace(FILLER, '') === '';

export const saysWholeOrder = matching(
  /\b(?:whole|entire|complete) (?:order|lot|purchase)|(?<!tried |not )\beverything\b|\ball (?:of it|(?:of )?(?:the |my )?(?:items|products))|\bit all\b|\bboth items|整单|整个订单|全部|所有|全退|^都退/,
);
export const saysTheRest = matching(
  /\bthe (?:rest|others|other items|remaining)|\beverything else|其[他它余]|剩下|别的都/,
);
/** Some of the order, but not which. */
export const saysSomePart = matching(
  /\b(?:something|not everything|(?:an|one|some|two|three|a few|\d\d?) (?:of (?:the|my) )?(?:\w+ )?(?:items?|products?|things?)|part of|some of|the (?:other|first|second|last|cheaper|bigger|smaller|\w+er|red|blue|green|black|white) (?:one|item))\b|其中|部分|一[件个样](?:商品|东西)/,
);
/** Names what did come, or how many, and not what is at fault. */
export const saysWhatCame = matching(
  /\bonly (?:received|got|sent)|\b(?:received|got|sent) only|\binstead of\b|只[收发]/,
);
export const saysOneThing = matching(
  /\b(?:(?:the|this|that|my) (?:item|product|thing|one)(?!s))\b|这[件个](?:商品|东西)/,
);
export const hasOrderAsObject = matching(
  /\b(?:cancel\w*|return(?:ing)?|refund(?: me)?|back)(?: for| on| of)? (?:(?:the|my|this|that|our) )?(?:\w+ )?(?:orders?\b|purchase\b|#?[a-z]{0,4}-?\d{3})|(?:取消|退掉?)(?:这个|我的|一下)?(?:订单|[a-z]{0,4}-?\d{3})|订单[\w-]*(?:申请)?(?:取消|退)/,
);
export const removes = matching(/\b(?:remov\w+|drop|delete|take)\b|[去删]掉/);
export const hasPronoun = matching(/\b(?:it|it's|them|they|they're|both|this|these)\b|它/);
export const speaksOfSeveral = matching(/\b(?:both|all|each|them|they|they're|these|those|orders)\b|都|它们|两个/);
export const speaksOfSeveralOrders = matching(/\b(?:both|orders)\b|两个订单/);
export const saysBoth = matching(/\bboth\b/);
export const saysOne = matching(/\bone\b|一个/);
export const saysMyOrder = matching(/\bmy (?:\w+ )?(?:order|purchase)\b|我的订单/);
export const givesNumber = matching(/\bnumber\b|单号/);
/** Says what the next words are about: "for A-2, …". */
export const opensTopic = matching(/^(?:as )?(?:for|in|from|on|about|regarding|re)\b|^关于/);
export const speaksOfAnotherOrder = matching(
  /\b(?:an)?other (?:order|one(?! is)|purchase)|\b(?:first|second|older|newer|earlier|previous|duplicate|different|old) (?:order|purchase)|\bwrong one\b(?<=(?:cancel|return|refund) the wrong one)|\bone of (?:my|the|these|those) orders|另一|另外一|其他订单|第[一二][个笔单]|之前的?订单/,
);
/** Picks among the orders that it quotes, or points past them. */
export const picksOne = matching(
  /\b(?:either|latter|former|whichever|one of (?:the |my |these )?(?:two|orders)|the (?:first|second)(?: one| order)?:|(?:order|one) (?:(?:i )?(?:placed|made) )?(?:before|after|prior to|(?:that|which) is not) (?:order )?#?[a-z-]{0,5}\d{3})|其中一[个笔单]订单/,
);
export const speaksOfNewOrder = matching(
  /\b(?:new|latest|newest|last|next|today's) (?:order|purchase)|\border (?:that )?i (?:just|placed|made)|新的?订单|刚下的/,
);
/** Leaves out what it names, whatever was said of the others. */
export const isException = matching(/^(?:except|apart from|other than|aside from|excluding|minus)\b|^除了|除外/);
