import { after, before } from './masking-spans.js';
import type { Span } from './masking-spans.js';

const setOf = (words: string) => new Set(words.split(/\s+/));

/** Names that are words with a small letter: a capital within a sentence shows the name. */
const PLAIN_WORDS = setOf(`will mark bill pat sue rob bob ray don drew grant chase hope joy faith grace frank rich art
  chip chuck dawn guy jack max miles nick pay penny wade ward price page post case cash day week weeks love best good
  still call read cook banks bell book box case child close early fair free house key law lane man march money more new
  park parks person rush sale shop street store strong swift waters way wells woods hall hill young carry hang
  an he do so to my me no on in or is it go you can are the her him has had man one son sun soon ten van von de del der
  den des di du da la le las los el al un une mit sin con ser dos support customer service team info sales order guest`);

/** Colours, materials, sizes and months, which have a capital in a catalogue or a date too. */
const DESCRIBING_WORDS = setOf(`january april may june august mai avril abril mayo julio summer autumn winter spring
  black white grey gray brown green blue red pink gold golden silver bronze copper rose violet lavender lilac olive sage
  amber ruby jade pearl coral ivory scarlet hazel navy teal tan cream cherry berry plum peach lemon ginger honey mint
  ash oak birch cedar maple willow pine moss fern ivy holly lily daisy poppy iris jasmine heather clay stone slate flint
  sand sky snow frost storm rain forest river ocean field wood steel glass cotton wool silk linen crystal diamond
  long short small little large light dark king queen fox wolf bear bird fish star hunter baker brook
  blanc blanche noir rouge brun petit grand blanco blanca rosa rojo luz sol mar weiß weiss schwarz braun roth klein
  groß gross lang kurz`);

const CALLED =
  /(?:\b(?:name is|name's|mrs?\.?|ms\.?|miss|dr\.?|herr|frau|madame|monsieur|señora?|sra?\.?|attn:?|name:|from:) |(?:name|customer|requester|author)": ?"|我是|我叫)$/i;
const GREETED = /\b(?:hi|hello|hey|dear|hallo|liebe|lieber|hola|bonjour|i am|i'm|i’m) $/i;
const SIGNED =
  /(?:\b(?:hi|hello|thanks|thank you|thx|regards|best|wishes|cheers|sincerely|yours|danke|grüße|gracias|saludos|merci|cordialement)[,.!]? |(?:^|[.!?] |\n)[-–—~]{1,2} ?|^|\n ?)$/i;
const ENDS_THERE = /^(?: \p{Lu}\.?)? ?(?:[,.!"\n，]|$)/u;
const HONOURED = /^ ?(?:様|さん|先生|女士|，您好)/;
const WITHIN_SENTENCE = /\p{Ll},? $/u;
const BESIDE = /^,? (?:\p{Lu}\.? )?$/u;

export const isOrdinaryWord = (name: string): boolean =>
  PLAIN_WORDS.has(name.toLowerCase()) || DESCRIBING_WORDS.has(name.toLowerCase());

/** Of the places where such a word stands, those where it is the name. `names` are those that are hidden for sure. */
export function usedAsNames(text: string, words: readonly Span[], names: readonly Span[]): Span[] {
  const [starts, ends] = [new Set(names.map(({ start }) => start)), new Set(names.map(({ end }) => end))];
  const isBesideName = ({ start, end }: Span) =>
    [1, 2, 3, 4].some(
      (gap) =>
        (starts.has(end + gap) && BESIDE.test(text.slice(end, end + gap))) ||
        (ends.has(start - gap) && BESIDE.test(text.slice(start - gap, start))),
    );
  return words.filter((span) => {
    const [lead, word, tail] = [before(text, span), text.slice(span.start, span.end), after(text, span)];
    if (CALLED.test(lead) || HONOURED.test(tail)) return true;
    if ((SIGNED.test(lead) || GREETED.test(lead)) && ENDS_THERE.test(tail)) return true;
    if (!/^\p{Lu}/u.test(word)) return false;
    if (GREETED.test(lead) || isBesideName(span) || /^ here\b/.test(tail)) return true;
    const standsOut = WITHIN_SENTENCE.test(lead) && !/\b\p{Lu}\p{L}*,? $/u.test(lead) && !/^ (?:\p{Lu}|\d)/u.test(tail);
    return standsOut && PLAIN_WORDS.has(word.toLowerCase());
  });
}
