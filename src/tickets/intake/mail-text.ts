import { convert } from 'html-to-text';
import type { IncomingMessage } from '../../connectors/helpdesks/helpdesk.js';
import { storable } from '../../platform/text.js';
import { withoutQuotes } from './quoted-mail.js';

/** The HTML parser slows down with the square of the depth, and the text that we read is far shorter than these. */
const MOST_TAGS = 4000;
const LONGEST_HTML = 200_000;

/** A message as plain text. In mail that has only HTML, a quote becomes lines that start with `>`. */
export function plainText({ text, html }: Pick<IncomingMessage, 'text' | 'html'>): string {
  if (text?.trim() || !html) return text ?? '';
  const skipped = ['img', 'title'].map((selector) => ({ selector, format: 'skip' }));
  return storable(
    convert(startOf(html), {
      wordwrap: false,
      limits: { maxDepth: 60, ellipsis: '…' },
      selectors: [
        ...skipped,
        ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: { uppercase: false } })),
        { selector: 'a', options: { ignoreHref: true } },
        { selector: 'tr', format: 'block' },
        { selector: 'td', format: 'inlineSurround', options: { prefix: '', suffix: ' ' } },
      ],
    }),
  );
}

/** Pictures are dropped first, so that one pasted above the text does not use up the room. */
function startOf(html: string): string {
  const withoutPictures = html.replace(/;base64,[\w+/=\s]*/g, '');
  return withoutPictures.slice(0, LONGEST_HTML).split('<', MOST_TAGS).join('<');
}

const SIGNATURE_MARK = /^(?:--|—|_{2,}|ᐧ)$/;
const DEVICE =
  /^(?:sent (?:from|via|with|using) (?:my |yahoo|mail|outlook|gmail|proton)|get \[?outlook for|envoyé de|enviado d|inviato d|gesendet von|von meinem|verzonden (?:met|vanaf)|发自我的|(?:来自|从)我的.{0,12}(?:phone|pad|手机)|发自.{0,8}邮箱|获取 ?outlook).{0,80}$/i;
const DISCLAIMER =
  /^\W{0,3}(?:(?:confidentiality|legal|privacy|important) (?:notice|note|disclaimer)|disclaimer\b|(?:the (?:information|contents?) (?:contained )?(?:in|of) )?this (?:e-?mail|message|communication).{0,80}(?:confidential|privileged|intended (?:only|solely))|if you (?:are not the intended|have received this (?:e-?mail|message) in error)|免责声明|保密声明|[本此]电?子?邮件.{0,30}(?:保密|机密))/i;
const SIGN_OFF =
  /^(?:(?:(?:best|kind|warm|many|with) )?(?:regards|wishes|thanks)|thank you|best|cheers|(?:yours )?sincerely|yours(?: faithfully| truly)?|此致|祝好|顺祝商祺)[,.!，！]?$/i;
/** What shows a line below the sign-off to be a postscript, and not a name, a title or an address. */
const POSTSCRIPT =
  /(?:^| )(?!(?:and|the|for|van|von|der|tel|www) )[a-z]{3,}(?![\w.]*[@.:]\S)\b|\b(?:[Oo]rder|[Rr]efund|[Cc]ancel|ORDER|REFUND|CANCEL)\b|^#?[A-Za-z]{0,4}-?\d{3,}$|[?？我请退坏了]|订单/;
const MOST_SIGNATURE_LINES = 12;

/** What the writer typed: no quoted mail, signature or disclaimer. */
export function ownWords(text: string): string {
  const lines = withoutQuotes(text.split(/\r\n?|\n/).map((line) => line.trim()));
  const first = lines.findIndex(Boolean);
  const footer = lines.findIndex(
    (line, index) => index > first && (SIGNATURE_MARK.test(line) || DISCLAIMER.test(line)),
  );
  const body = lines.slice(0, footer < 0 ? undefined : footer).filter((line) => !DEVICE.test(line));

  const signOff = body.findLastIndex((line) => SIGN_OFF.test(line));
  const below = body.slice(signOff + 1).filter(Boolean);
  const signed = signOff >= 0 && below.length <= MOST_SIGNATURE_LINES;
  const words = body.filter((line, index) => !signed || index <= signOff || POSTSCRIPT.test(line));
  return words
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
