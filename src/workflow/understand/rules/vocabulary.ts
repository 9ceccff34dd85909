import { FAULTY } from '../../../languages/en/cues.js';

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/[\s|]+/));

export const DETERMINERS = setOf('the my our your this that these those a an its their his her both all each another');
export const COLOURS = setOf(
  'red blue green black white grey gray yellow pink purple orange brown silver gold navy beige',
);
export const FAULTS = setOf(`${FAULTY} missing wrong incorrect leaking`);

/** Words that describe a thing without making it a different one. */
export const ADJECTIVES = setOf(`new brand whole entire full complete recent last latest first second other same little
  lovely nice beautiful cheap expensive original online single remaining following unused unopened unwanted quick
  immediate one two three four five six seven eight nine ten x ${[...FAULTS].join(' ')}`);

/** Words that are no part of a noun phrase: grammar, and the verbs and adverbs of a shop's mail. */
const GRAMMAR = setOf(`i i'm i've i'll we we're we've we'll you you're you've he she it it's they they're them
  me us him myself that's which who what when where why how there here and or but if because so as than then of in on at
  to for from with without by via about into onto through during after before since until under over out off up down back
  inside within upon per re regarding except apart aside minus not no never none nothing is are was were am be been being
  has have had having do does did doing done will would can could may might must should shall want wants need needs like
  love wish hope prefer get gets got getting give gave send sent sending make made take took put go goes going went gone
  come comes came coming arrive arrives buy bought paid pay keep keeps keeping seems seem looks look work works working
  fit fits feel feels smells broke breaks fell leaks turn switch charge charging start help know let tell told say says
  said think mean meant see find found try trying ask asking writing hoping looking wondering requesting cancel
  cancelling canceling return returning refund refunding exchange exchanging swap trade remove drop delete resend replace modify change issue process initiate
  arrange call stop void ship post mail reimburse receive forgot left please kindly thanks thank hi hello hey dear sorry
  yes ok okay oops just only also too very quite still already yet again now today yesterday tomorrow tonight ago asap
  soon right away anymore any more longer ever even well rather instead else some several few couple half most much many
  possible able ahead fine good great perfect itself anyway though sure due dead neither either makes run runs turns rubs
  pinches itches clings sags slips hangs stays gives shows sits washes clean lol btw`);

/** Nouns that stand for any product. */
export const GOODS = setOf(`order purchase item product thing goods stuff everything something anything rest lot one
  other pair unit set gift present delivery shipment`);
export const FLAWS = setOf('crack dent hole chip scratch tear defect stain damage size colour color');
/** Nouns for what goes on around an order. */
const CIRCUMSTANCES =
  setOf(`number id no ref money payment amount price cost total cancellation replacement label request card account paypal credit method
  mistake accident error mind reason problem issue question condition state arrival transit postman way quality
  january february march april june july august september october november december photo picture chance time day week
  month morning afternoon evening night weekend monday tuesday wednesday thursday friday saturday sunday birthday
  christmas wife husband partner son daughter mum mom mother dad father friend kid child sister brother courier carrier driver
  team shop store website company email message list advance regard option plan review`);
export const PACKAGING = setOf('box packaging package parcel carton wrapping wrapper envelope');
/** Parts that do not come off: when one is damaged, the item is. */
export const FIXED_PARTS = setOf(`screen handle zip zipper seam sole frame leg motor button spout rim stitching fabric
  surface corner edge side bottom top base hinge`);

export const isIn = (nouns: ReadonlySet<string>, word: string): boolean =>
  nouns.has(word) || nouns.has(word.replace(/s$/, '')) || nouns.has(word.replace(/es$/, ''));
export const isGeneric = (word: string): boolean => [GOODS, FLAWS, CIRCUMSTANCES].some((nouns) => isIn(nouns, word));

/** Whether an English word is one that tickets are full of, whatever the shop sells. */
export const isCommon = (word: string): boolean =>
  GRAMMAR.has(word) || DETERMINERS.has(word) || ADJECTIVES.has(word) || isGeneric(word);

/** Whether an English word can be part of the name of a thing. */
export const canName = (word: string): boolean =>
  /^[a-z][a-z'-]+$/.test(word) &&
  !GRAMMAR.has(word) &&
  !DETERMINERS.has(word) &&
  !ADJECTIVES.has(word) &&
  !/^.{3,}(?:[^e]ed|[^lb]ly|ally|fully)$/.test(word);

/** The same for Chinese, which has no spaces: what is left when these are taken out may be the name of a thing. */
const COMMON_CHINESE = new RegExp(
  [
    '订单号?|定单|单号|编号|快递|物流|包裹|商品|产品|东西|物品|宝贝|货物|质量|问题|颜色|尺[码寸]|型号|价格|客服|商家|什么|到账|时候|原因|地址',
    '退[款货钱回掉费单订]|取消|撤[销单]|换[货新成为]|改[成为]|补[发寄]|重新?发|去掉|删掉|申请|办理|处理|安排|操作|购买|下单|收到|收货|到货|发货|签收|打开|拆开|发现|使用|寄[回来]',
    '损坏|破[损碎洞]|开裂|裂[开缝痕纹]|断裂|变形|划痕|瑕疵|故障|发霉|变质|漏[水液油气发]|开不了机|无法开机|工作|缺少|完好|严重|喜欢|满意|合适|需要',
    '你好|您好|请问|麻烦|谢谢|帮忙|可以|能否|希望|要求|想要|直接|尽快|马上|立刻|赶紧|已经|现在|[今昨前明]天|上周|刚[刚才]|之前|一下|一起|怎么|如何',
    '全部|全额|全款|所有|整[个单]|其[他它余中]|剩下|里面|除了|[以之除]外|保留|应该|不好意思|抱歉|根本|完全|居然|竟然|好像|有点|重复|暂时|原路',
    '[我你您他她它们的得了着过吗呢吧啊呀哦嘛么呗啦哈呐哇喔噢咯哟嗯亲先快请做办点儿后经想让再该此笔次张日月天是在有没不要想能会请帮给把被就都也还又再才只很太真和跟与这那哪些个件台双条套里中上内来去到买卖拍订下发寄退换收用坏破碎裂断摔压碰磕扁烂少缺漏错亮好留新刚全单货款钱号多大小为说对掉一两二三四五六七八九十几]',
  ].join('|'),
  'g',
);

/** Has a space for each character of a common word, so that places in the text stay as they are. */
export const withoutCommonChinese = (text: string): string =>
  text.replace(COMMON_CHINESE, (word) => ' '.repeat(word.length));

/** Whether a text has only common words. */
export const namesNothing = (text: string): boolean =>
  !/\p{sc=Han}{2}/u.test(withoutCommonChinese(text)) &&
  (text.match(/[a-z][a-z']*/g) ?? []).every((word) => !canName(word) || isGeneric(word));
