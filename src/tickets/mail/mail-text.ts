import type { IncomingMessage } from '../../connectors/helpdesks/helpdesk.js';
import { textOf } from '../../platform/html-text.js';
import { parseHtml } from '../../platform/html-tree.js';
import { storable } from '../../platform/text.js';
import { withoutForm } from './contact-form.js';
import { linesOf } from './quoted-mail.js';

/** A message as plain text. In mail that has only HTML, a quote becomes lines that start with `>`. */
export function plainText({ text, html }: Pick<IncomingMessage, 'text' | 'html'>): string {
  return text?.trim() || !html ? (text ?? '') : storable(textOf([parseHtml(html)]));
}

const SIGNATURE_MARK = /^(?:--|—|_{2,}|ᐧ)$/;
const DEVICE =
  /^(?:sent (?:from|via|with|using) (?:my |yahoo|mail|outlook|gmail|proton)|get \[?outlook for|envoyé de|enviado d|inviato d|gesendet von|von meinem|verzonden (?:met|vanaf)|发自我的|(?:来自|从)我的.{0,12}(?:phone|pad|手机)|发自.{0,8}邮箱|获取 ?outlook).{0,80}$/i;
const DISCLAIMER =
  /^\W{0,3}(?:(?:confidentiality|legal|privacy|important) (?:notice|note|disclaimer)|disclaimer\b|(?:the (?:information|contents?) (?:contained )?(?:in|of) )?this (?:e-?mail|message|communication).{0,80}(?:confidential|privileged|intended (?:only|solely)|legal advice|attorney)|if (?:this is|you are (?:having|experiencing)) an? (?:[a-z-]+ ){0,2}(?:emergency|crisis)|(?:privileged (?:and|&) )?confidential(?:ity)?:|sent through the contact|this e-?mail was sent from a contact form|if you (?:are not the intended|have received this (?:e-?mail|message) in error)|免责声明|保密声明|[本此]电?子?邮件.{0,30}(?:保密|机密))/i;
/** What a mail server writes above mail from outside. */
const WARNING =
  /^\W{0,4}(?:(?:(?:caution|warning|attention|notice|external(?: e-?mail| sender)?)\W{1,4})?this (?:e-?mail|message) (?:originated|came|comes|is|was sent|was received) from (?:outside|an external)|(?:caution\W{1,4})?external(?: e-?mail| sender| message)?(?:\W*$|\W{2,4}(?:do not|use caution|be ))|(?:please )?do not (?:click|open) (?:on )?(?:any )?(?:links|attachments)|you don.t often get email from|(?:(?:警告|注意|提醒)\W?)?[此本该]邮件来自.{0,6}外部)/i;
const WARNING_GOES_ON = /\b(?:attachments|(?:recogni[sz]e|know|trust) the sender|content is safe)\b|^(?:is )?safe\.$/i;
/** A picture as text, such as one that reports that the mail was opened. */
const PICTURE = /!\[[^[\]\n]{0,200}\]\([^()\s]{0,2000}\)|\[(?:image:|cid:|https?:\/\/)[^[\]\n]{0,2000}\]/gi;
const SIGN_OFF =
  /^(?:(?:(?:best|kind|warm|many|with) )?(?:regards|wishes|thanks)|thank you|best|cheers|(?:yours )?sincerely|yours(?: faithfully| truly)?|此致|祝好|顺祝商祺)[,.!，！]?$/i;
/** What shows a line below the sign-off to be a postscript, and not a name, a title or an address. */
const POSTSCRIPT =
  /(?:^| )(?!(?:and|the|for|van|von|der|tel|www) )[a-z]{3,}(?![\w.]*[@.:]\S)\b|\b(?:[Oo]rder|[Rr]efund|[Cc]ancel|ORDER|REFUND|CANCEL)\b|^#?[A-Za-z]{0,4}-?\d{3,}$|[?？我请退坏了]|订单/;
const MOST_SIGNATURE_LINES = 12;

const MARKED_POSTSCRIPT = /^(?:p\.? ?)+s\b|^(?:附言|又及|补充)[:：]/i;

/** What the writer typed: no quoted mail, signature, disclaimer, server's warning, picture or form's label. */
export function ownWords(text: string): string {
  const body = partsOf(text).own;
  const signOff = body.findLastIndex((line) => SIGN_OFF.test(line));
  const below = body.slice(signOff + 1).filter(Boolean);
  const signed = signOff >= 0 && below.length <= MOST_SIGNATURE_LINES;
  const words = body.filter((line, index) => !signed || index <= signOff || POSTSCRIPT.test(line));
  return words
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** Whether `ownWords` leaves out text below a quote that may be the writer's all the same. */
export const hasUnreadText = (text: string): boolean => /[\p{L}\p{N}]/u.test(unreadText(text));

/** That text, such as a forwarded mail. */
export const unreadText = (text: string): string => partsOf(text).unread.join('\n').trim();

/** A footer reaches to the next quote or postscript. */
function partsOf(mail: string): { own: string[]; unread: string[] } {
  const parts = { own: [] as string[], unread: [] as string[] };
  let [hasBegun, inFooter, belowQuote] = [false, false, false];
  let [inLaterParagraph, inWarning] = [false, false];
  for (const { kind, text } of linesOf(withoutForm(mail.replace(PICTURE, '')))) {
    inWarning = kind === 'own' && (WARNING.test(text) || (inWarning && WARNING_GOES_ON.test(text)));
    if (inWarning) continue;
    if (kind === 'heading' || kind === 'quoted') {
      [inFooter, belowQuote] = [false, true];
      parts.own.push('');
    } else if (kind === 'unsure') parts.unread.push(text);
    else if (hasBegun && (SIGNATURE_MARK.test(text) || DISCLAIMER.test(text))) {
      [inFooter, inLaterParagraph] = [true, false];
    } else if (!DEVICE.test(text)) {
      inFooter &&= !MARKED_POSTSCRIPT.test(text);
      inLaterParagraph ||= text === '';
      // Below a quote, the footer may be the quoted mail's, and the answer may follow it.
      if (!inFooter) parts.own.push(text);
      else if (belowQuote && inLaterParagraph && POSTSCRIPT.test(text)) parts.unread.push(text);
    }
    hasBegun ||= kind === 'own' && text !== '';
  }
  return parts;
}
