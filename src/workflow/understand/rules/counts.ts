/** How many units a customer speaks of. `some` is a part that is not numbered. */
export type Count = number | 'all' | 'some';

const NUMERALS = 'one a an 一,two 两 二,three 三,four 四,five 五,six 六,seven 七,eight 八,nine 九,ten 十'.split(',');
const COUNT = String.raw`\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|all|both|neither|some|several|few|couple|half|most|many`;
const MEASURE = '(?:[个件只台双条盒瓶本把套袋包箱支张])(?!月|星期|礼拜|小时|工作日|订单|问题)';
const CHINESE_COUNT = String.raw`(?<![\d第这那])(\d{1,3}|[一两二三四五六七八九十几]{1,3})${MEASURE}(?!.{0,5}[里中]面?有?[\d一两二三四五六七八九几])|(一半|部分|有的|有些)`;

const BEFORE_NAME = new RegExp(
  String.raw`(?<![\w#.$-]|size |a (?=few|couple))(${COUNT}|an?(?! (?:few|couple|refund|return)))(?: ?x| (?:pairs?|units?|sets?))?( (?:out )?of)?(?: (?:the|my|these|those|your))?(?: (?:${COUNT}))?(?: (?!the |my |of |for |in |days? |weeks? )[a-z]+){0,2} ?$|(?<![\w#.$-])(?:a )(few|couple)(?: of)?(?: the)? $`,
);
const AFTER_NAME = /^ ?\(?(?:[x×*]|qty:?|quantity:?) ?(\d{1,3})\b|^ \((\d{1,3})\)/;
const ALONE = new RegExp(
  String.raw`(?<![\w#.$:/-]|(?:this|that|the|new|wrong|no|size|which|other|another|right|of) )(${COUNT})(?= of\b| (?:is|are|was|were|arrived|came|has|have|had|do|does|did|will|broke|broken|cracked|damaged|missing|back|only|please|from|in|units?|pieces?|pairs?)\b|\W*$)|${CHINESE_COUNT}`,
  'g',
);
/** "I ordered three" counts what was bought, not what is meant. */
const BOUGHT = /(?:\b(?:bought|ordered|purchased|paid for) |[买订拍][了的]?)$/;

function countOf(word: string): Count {
  if (/^(?:all|both|neither)$/.test(word)) return 'all';
  return NUMERALS.findIndex((words) => words.split(' ').includes(word)) + 1 || Number(word) || 'some';
}

export interface CountedName {
  readonly count: Count | undefined;
  /** "One of the …": there are more of them than are meant. */
  readonly partitive: boolean;
  /** Where the name starts and ends with its count. */
  readonly from: number;
  readonly to: number;
}

/** The count that goes with the name between `start` and `end`: "two of the mugs", "mug x2". */
export function countAround(text: string, start: number, end: number): CountedName {
  const window = text.slice(Math.max(0, start - 50), start);
  const before = BEFORE_NAME.exec(window);
  const after = AFTER_NAME.exec(text.slice(end, end + 20));
  const word = after?.[1] ?? after?.[2] ?? before?.[1] ?? before?.[3];
  return {
    count: word === undefined ? undefined : countOf(word),
    partitive: before?.[2] !== undefined && countOf(word!) !== 'all',
    from: start - (before?.[0].length ?? 0),
    to: end + (after?.[0].length ?? 0),
  };
}

/** Counts with no name after them: "two of them", "one is cracked", 坏了两个. */
export function countsIn(text: string): Count[] {
  const counts = [...text.matchAll(ALONE)]
    .filter(({ index }) => !BOUGHT.test(text.slice(Math.max(0, index - 12), index)))
    .map((match) => countOf(match[1] ?? match[2] ?? match[3]!));
  return counts.length === 0 && /都|全部|全[碎坏退]/.test(text) ? ['all'] : counts;
}
