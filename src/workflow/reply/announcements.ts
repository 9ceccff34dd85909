const either = (...sources: string[]) => new RegExp(sources.join('|'), 'iu');

/** Each kind of action, by the stems that speak of it. */
const KINDS = [
  /refund|reimburs|money back|going back to you|reembols|devuelto|erstatt|rembours|退款|退回|返金/i,
  /return|devoluci|rücksend|retour|退货|返品/i,
  /cancel|anulad|stornier|annul|取消|キャンセル/i,
  /replac|exchang|resen[dt]|reship|swap|reemplaz|ersatz|umtausch|remplac|échang|换货|补发|交換/i,
  /credit|crédit|guthaben|gutgeschrieben|余额/i,
  /expedit|upgrad|priorit|加急/i,
  /waiv/i,
  /address|dirección|adresse|地址|住所/i,
];

const ADVERBS = '(?:(?:now|also|already|just|gone ahead and|go ahead and) ){0,2}';
const THING = String.raw`(?:a|an|the|your|you an?) (?:\w+ ){0,2}?(?:refund|return|replacement|exchange|credit|address)\b(?! (?:policy|window|page|request|question))`;
const DID = `(?:refunded|reimbursed|cancell?ed|replaced|exchanged|resent|reshipped|credited|upgraded|expedited|waived|(?:issued|processed|started|arranged|approved|sent|added|changed|updated) ${THING})`;

/** The writer says that the shop has just acted. */
const DONE = either(
  String.raw`\b(?:we|i)(?:'ve| have)? ${ADVERBS}${DID}`,
  String.raw`\b(?:we|i)(?:'re|'m| are| am) ${ADVERBS}(?:refunding|cancell?ing|replacing|(?:issuing|sending|processing) ${THING})`,
  String.raw`\b(?:hemos|he) (?:ya |también )?(?:reembolsado|cancelado|anulado|reemplazado|(?:emitido|procesado|enviado) (?:un|el|su) (?:reembolso|reemplazo))`,
  String.raw`\b(?:wir haben|ich habe|haben wir|habe ich) [^.,]{0,60}(?:erstattet|storniert|gutgeschrieben)`,
  String.raw`\b(?:avons|ai) (?:déjà |aussi |également )?(?:remboursé|annulé|remplacé|échangé)`,
  '已经?(?:为|帮|给)您(?:办理|安排)?了?(?:全额)?(?:退款|取消|补发|换货|退货)',
  '(?:返金|キャンセル|交換)(?:いた)?しました',
);
/** It is said to have happened, which a record may bear out. */
const HAPPENED = either(
  String.raw`\b(?:has|have) ${ADVERBS}been (?:refunded|cancell?ed|replaced|credited|exchanged)`,
  String.raw`\byour (?:refund|return|replacement) (?:has been|is on its way|was)`,
);
/** It is promised, which an article may bear out. */
const PROMISED = either(
  String.raw`\b(?:we|i)(?:'ll| will) ${ADVERBS}(?:refund|reimburse|cancel|replace|exchange|resend|reship|credit|upgrade|expedite|waive|(?:issue|send|process) ${THING})`,
);

const GIFT =
  /voucher|coupon|discount|promo code|gift card|free gift|cupón|descuento|gutschein|rabatt|bon d'achat|réduction|优惠券|代金券|赠品|クーポン/i;
const GIVING = either(
  String.raw`\b(?:here(?: is|'s)|(?:we|i)(?:'ve|'ll|'d| have| will| would)? ${ADVERBS}(?:like to )?(?:sen[dt]|add|give|offer you|includ|issu)|please accept|enjoy)`,
  'le (?:enviamos|enviaremos|ofrecemos|regalamos)|schenken|erhalten sie|vous offrons|送您|赠送|お送り|差し上げ',
);

/** A sentence with one of these may deny, suppose or recall, so it is left to the judge. */
const HEDGED = either(
  String.raw`\b(?:not|no|never|cannot|unable|if|once|when|whenever|after|unless|until|as soon as|since|now that|in case|si|cuando|una vez|nicht|keinen?|wenn|sobald|falls|pas|dès|une fois)\b`,
  String.raw`n't|\?|[不没未无]|如果|若|ません|場合`,
);

export interface Grounds {
  readonly statements: string;
  /** What the shop's orders show to have been done. */
  readonly records: string;
  readonly articles: string;
}

/** The words in which a writer announces or offers what only a statement may. It finds only what it can be sure of. */
export function announcementsIn(own: string, { statements, records, articles }: Grounds): string[] {
  const sentences = own.replaceAll('’', "'").split(/(?<=[.!?])\s|[\n。！？;；]/);
  return sentences
    .filter((sentence) => !HEDGED.test(sentence))
    .flatMap((sentence) => {
      const unless = (pattern: RegExp, ...grounds: string[]) => {
        const words = pattern.exec(sentence)?.[0] ?? '';
        const kinds = KINDS.filter((kind) => kind.test(words));
        return words && !kinds.some((kind) => grounds.some((text) => kind.test(text))) ? [words] : [];
      };
      const gift = GIVING.test(sentence) && !GIFT.test(statements + articles) ? GIFT.exec(sentence)?.[0] : undefined;
      return [
        ...unless(DONE, records),
        ...unless(HAPPENED, statements, records),
        ...unless(PROMISED, statements, articles),
        ...(gift ? [gift] : []),
      ];
    });
}
