import { stemmer } from 'stemmer';

const ENGLISH_FILLER = new Set(
  `a about after all also am an and any anyone are as at be been before but by can could dear did do does for from get
  got had has have hello help hey hi how i if in into is it its just know let like long many may me much my need no not
  of on or our please possible question regards s should so some t tell than thank thanks that the their them then there
  these they this to u us want was way we were what when where whether which who why will with wondering would you
  your`.split(/\s+/),
);
const CHINESE_FILLER =
  /你们|我们|你好|您好|请问|谢谢|可不可以|可以|能不能|能否|是不是|是否|有没有|什么时候|什么|怎么样|怎么|如何|多久|多少|多长时间|哪些|哪里|一下|这个|那个|支持|需要|想问|咨询|[的了吗呢吧啊呀哦嘛我你您是在有和能要会请想就都也还]/g;

/** What a text is searched by: English stems, and pairs of Chinese characters, since Chinese has no spaces. */
export function termsOf(text: string): string[] {
  const runs = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(CHINESE_FILLER, ' ')
    .match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu);
  return (runs ?? []).flatMap((run) => {
    if (/\p{sc=Han}/u.test(run)) return pairsOf(run);
    return ENGLISH_FILLER.has(run) ? [] : [stemmer(run)];
  });
}

function pairsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.slice(1).map((each, index) => characters[index]! + each);
}
