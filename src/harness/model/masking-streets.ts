import { MEASURE } from './masking-numbers.js';
import { postcodeAfter } from './masking-postcodes.js';
import { after, anyOf, before, spansOf } from './masking-spans.js';
import type { Span } from './masking-spans.js';

const STARTS = String.raw`(?<![\p{sc=Latin}\d_-])`;
const ENDS = String.raw`(?![\p{sc=Latin}\d_])`;
const WORD = String.raw`\p{sc=Latin}[\p{sc=Latin}'’-]{0,29}`;
const PROPER = String.raw`(?=\p{Lu})${WORD}`;
const HOUSE = String.raw`\d{1,5}[A-Za-z]?(?:[-/]\d{1,4}[A-Za-z]?)?${ENDS}(?![.,:]\d\d?(?![\dº°ª])| ${MEASURE})`;
const LEADING_HOUSE = String.raw`(?=\d)${STARTS}(?<![#\p{Sc}]|\d[.,:/])(?!\d+x )${HOUSE}`;

const DOOR = String.raw`(?:[A-Za-z]?-?\d{1,5}[A-Za-z]?|[A-Z])`;
const UNIT = `(?:${[
  String.raw`${anyOf(`apt apartment flat unit suite ste floor fl room building bldg wohnung whg top appartement appt app bâtiment
    bât étage escalier piso puerta planta escalera depto dpto apto int`)}(?:\.? #?|\.?(?=\d))${DOOR}[º°ª]?`,
  String.raw`#\d{1,3}[A-Za-z]?`,
  String.raw`\d\d?(?:st|nd|rd|th|er|e|ème|\.) ?${anyOf('floor étage og etage stock')}(?: (?:links|rechts))?`,
  String.raw`\d\d?\.?[º°ª](?: ?(?:[A-H]|\d[ºª]|${anyOf('izq izda izquierda dcha derecha')}))?`,
].join('|')})${ENDS}`;
const UNIT_BEFORE = new RegExp(String.raw`${STARTS}(?!#)${UNIT},? $`, 'u');
const UNITS_AFTER = new RegExp(String.raw`^(?:\.?,? ${UNIT}){1,3}`, 'u');

/** Words that show "2 days on the road" and "4 wheel drive" to be no address. */
const NO_NAME = String.raw`(?:${MEASURE}|${anyOf(`the an? my your our on in to of or is are was and for with from at by this that it x
  times? more other different way wheel hard flash usb ssd thumb`)} )`;
const ENGLISH_NAME = String.raw`(?:(?!${NO_NAME})(?:\p{sc=Latin}{1,3}\.|${WORD}|\d{1,3}(?:st|nd|rd|th)) ){1,4}`;
const QUARTER = String.raw`(?: (?:[NS][EW]|[NSEW]|(?:North|South|East|West)(?=,))${ENDS}(?!['’.]\p{L}))?`;
const english = (kinds: string) => String.raw`${LEADING_HOUSE},? ${ENGLISH_NAME}${anyOf(kinds)}${ENDS}${QUARTER}`;

const PARTICLE = String.raw`(?:${anyOf('de del du des la las le les los el da do dos di della')} |[dlDL]['’])`;
const GOES_ON =
  anyOf(`à a au et en est y e es por para pour con avec sur dans desde hace depuis merci gracias svp car mais pero que
  qui no nº n num número appartement appt apt bâtiment bât étage`);
const romanceName = (word: string) =>
  String.raw`${PARTICLE}{0,2}(?:\d\d? (?:de )?)?(?!${GOES_ON}${ENDS})${word}(?: ${PARTICLE}{0,2}(?!${GOES_ON}${ENDS})${word}){0,3}`;
const ROMANCE_NAME = `(?:${romanceName(PROPER)}|${romanceName(WORD)})`;
const french = (kinds: string, name: string) =>
  String.raw`${LEADING_HOUSE}(?: (?:bis|ter))?,? ${kinds}\.? ${name}${ENDS}`;
const NUMBERED = String.raw`,? (?:(?:[Nn]\.?[º°o]\.?|[Nn][úu]m(?:ero|\.)?|#) ?)?(?:${HOUSE}|s/n)`;
const spanish = (kinds: string, name: string) =>
  String.raw`${STARTS}${anyOf(kinds)}(?:\.? |(?<=/))(?:${name}|\d{1,3}[A-Za-z]?)${NUMBERED}`;

const GERMAN_LEAD = String.raw`(?:(?:Am|Im|Zum|Zur|(?:An|Auf|In|Unter|Hinter|Vor|Bei) de[rnm]|Alte[nr]?|Neue[nr]?|Große[nr]?|Kleine[nr]?) ){0,2}`;
const GERMAN_KIND = anyOf('straße strasse str\\.? weg allee platz gasse damm ufer chaussee straat laan gracht');

const NUMERAL = String.raw`[\p{Nd}一二三四五六七八九十A-Za-z-]{1,6}`;
const CHINESE_HOUSE = String.raw`${NUMERAL} ?(?:号楼|号院|号|弄|栋|幢|座|单元|楼|层|室|组)`;
const CHINESE_NAME = String.raw`(?:(?![是到在往址的为省市])\p{sc=Han})`;

const COUNT = String.raw`[\p{Nd}一二三四五六七八九十]{1,4}`;
const DASH = '[-－−‐ーの]';
const BLOCK = String.raw`(?:${COUNT}丁目 ?(?:${COUNT}(?:番地?|${DASH})?){0,3}号?|${COUNT}番地(?:の?\p{Nd}{1,4})?|\p{Nd}{1,4}番\p{Nd}{1,4}号)`;
const DASHED_BLOCK = String.raw`\p{Nd}{1,4}(?:${DASH}\p{Nd}{1,4}){1,3}(?![\p{Nd}天日个個件周週営小時号元円-])`;
const JAPANESE_NAME = String.raw`[\p{sc=Han}\p{sc=Katakana}A-Za-zー・]`;
const BUILDING = String.raw`(?:\p{Zs}?(?:${JAPANESE_NAME}{0,20}\p{Zs}?\p{Nd}{1,4}(?:号室|階|F)|(?!電話|TEL|注文)${JAPANESE_NAME}{2,20}\p{Zs}?\p{Nd}{3,4}号?(?![\p{Nd}-])))?`;

const anywhere = (...patterns: string[]) => patterns.map((pattern) => new RegExp(pattern, 'gu'));

/** These are streets wherever they stand. */
const SURE = anywhere(
  english(
    'street st road rd avenue ave lane ln boulevard blvd crescent cres highway hwy parkway pkwy terrace mews broadway',
  ),
  String.raw`${LEADING_HOUSE} (?:Broadway|(?:County |State )?(?:Highway|Hwy|Route|Road) \d{1,4})${ENDS}`,
  String.raw`${STARTS}${anyOf('p\\.?\\p{Zs}?o\\.?\\p{Zs}box postfach apartado boîte\\p{Zs}postale')} \d{1,7}${ENDS}`,
  french(
    anyOf('rue avenue av boulevard bd chemin allée impasse quai faubourg'),
    `(?!(?:[NS]?[EW]|[NS]|and|in|is|the) )${ROMANCE_NAME}`,
  ),
  french('(?:place|route|cours|passage|square)', romanceName(PROPER)),
  french(anyOf('place route cours passage square'), `(?=${PARTICLE})${ROMANCE_NAME}`),
  spanish('calle c/ avenida avda paseo carrer carrera carretera calzada rambla glorieta travesía rua', ROMANCE_NAME),
  spanish('av plaza pza camino ronda pasaje gran.v[ií]a piazza viale', romanceName(PROPER)),
  String.raw`${STARTS}Gran V[ií]a${NUMBERED}`,
  String.raw`${STARTS}${GERMAN_LEAD}(?:${PROPER} (?=\p{Lu})|${WORD}er |(?!(?:vor|hin)weg)\p{sc=Latin}[\p{sc=Latin}.-]{2,39}?)${GERMAN_KIND} ?(?:Nr\. ?)?${HOUSE}`,
  String.raw`(?:${CHINESE_NAME}{2,24}|(?<=市)${CHINESE_NAME}?)(?:路|街|道|巷|胡同|小区|花园|大厦|公寓|苑|村)(?:[东南西北中]?[一二三四五六\d]?段)?[甲乙丙附]? ?${CHINESE_HOUSE}(?:\p{sc=Han}{0,8}${CHINESE_HOUSE}){0,5}\p{Nd}{0,4}`,
  String.raw`(?<=\p{sc=Han}[市区郡]|\p{sc=Hiragana}市)(?:(?![市区はをにで])[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]){1,12} ?(?:${BLOCK}|${DASHED_BLOCK})${BUILDING}`,
  String.raw`(?:(?![市区])[\p{sc=Han}\p{sc=Katakana}]){1,10}(?:${BLOCK}|(?<=町)${DASHED_BLOCK})${BUILDING}`,
);

/** Goods are called so too: "4 linen place mats". These are streets where they are written as a name that ends there. */
const LIKELY = anywhere(
  english(`drive dr way court ct place pl close square sq circle cir gardens grove row trail hill park walk parade plaza alley
    quay wharf esplanade promenade heights pike turnpike expressway`),
);

/** These, and the likely ones however they are written, are streets in the setting of an address. */
const POSSIBLE = anywhere(
  english(`green view rise loop run path pass point ridge cove creek crossing bend landing commons? meadows? fields? gate
    vale end yard circuit bay valley hollow trace chase croft`),
  String.raw`${LEADING_HOUSE} The ${PROPER}`,
);

/** Any name with a house number, if a postal code follows. */
const BY_POSTCODE = anywhere(
  String.raw`(?=\d)${STARTS}(?<![#\p{Sc}]|\d[.,:/]|[Oo]rder )\d{1,4}(?:-\d{1,3}){0,2}[A-Za-z]?(?: (?!${NO_NAME})${PROPER}){1,4}(?=,|\n)(?!,\s{1,2}\d)`,
  String.raw`${STARTS}(?:${GERMAN_LEAD}|(?:Via|Corso) (?:${WORD} ){0,2})${PROPER},? (?!\d{4})${HOUSE}(?=[,\s]{1,4}\d{4,5} \p{Lu})`,
);

const INTRODUCED =
  /(?:\baddress(?: is| to| should be)?|\b(?:send|sent|ship|deliver|mov|liv|redirect|go)\w{0,4} (?:\w{1,12} ){0,3}(?:to|at))[:\s]{1,5}$/i;
const CAPITALISED = /^\S+(?: [\p{Lu}\d]\S*)+$/u;
const NAME_GOES_ON = /^(?: \p{Lu}\p{L}| [/(-]|:)/u;

export function streetsIn(text: string): Span[] {
  const found = (patterns: readonly RegExp[]) => patterns.flatMap((pattern) => spansOf('ADDRESS', pattern, text));
  const hasPostcode = (span: Span) => postcodeAfter(text, withUnit(text, span)) !== undefined;
  const isInSetting = (span: Span) =>
    INTRODUCED.test(before(text, span)) || hasPostcode(span) || UNITS_AFTER.test(after(text, span));
  const isName = (span: Span) =>
    CAPITALISED.test(text.slice(span.start, span.end)) && !NAME_GOES_ON.test(after(text, span));
  return [
    ...found(SURE),
    ...found(LIKELY).filter((span) => isName(span) || isInSetting(span)),
    ...found(POSSIBLE).filter(isInSetting),
    ...found(BY_POSTCODE).filter(hasPostcode),
  ];
}

/** A street with the flat or floor that stands beside it. */
export function withUnit(text: string, street: Span): Span {
  const [lead, tail] = [UNIT_BEFORE.exec(before(text, street)), UNITS_AFTER.exec(after(text, street))];
  return { ...street, start: street.start - (lead?.[0].length ?? 0), end: street.end + (tail?.[0].length ?? 0) };
}
