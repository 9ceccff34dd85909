const LONGEST_HEADING = 300;

/** "On Monday, Ana wrote:", in the languages that mail programs are set to. */
const WROTE =
  /\b(?:wrote|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti|napisał|napsal|yazdı)|написал|пише|[写寫]道|작성|書きました/i;
const ADDRESS = /[\w.+-]@[\w-]+\./;
const DATE = /\d[:：]\d\d|\b(?:19|20)\d\d\b|\d\/\d\d?\/\d/;
const OPENS_ATTRIBUTION = /^(?:on|am|le|el|em|il|op|den|på|dnia|w dniu)\s|^在|^\d/i;
const BANNER =
  /^[*\s]*(?:[-_=—]{2,}\s*(?:original|forwarded|reply above|ursprüngliche|message d'origine|mensaje original|原始?邮件|原始郵件|回复的原邮件|转发的?邮件|邮件原件)|begin forwarded message|#+-? ?(?:please )?(?:type|reply|write) .{0,30}above this line)/i;
const SENDER_FIELD = /^[*|\s]*(?:from|von|de|da|van|från|fra|od|от|发件人|寄件者|寄件人|發件人)\s?\**\s?[:：|]/i;
const OTHER_FIELD =
  /^[*|\s]*(?:sent|date|to|cc|subject|reply-to|gesendet|datum|an|betreff|envoyé|à|objet|enviado|fecha|para|asunto|inviato|oggetto|verzonden|aan|skickat|till?|dato|emne|кому|тема|дата|发送时间|发送日期|时间|日期|收件人|收件者|抄送|主\s*题|主旨)\s?\**\s?[:：|]/i;
const RULE = /^[-_=*~+#\s]{3,}$/;

const isQuoted = (line: string) => /^[>＞]/.test(line);

export interface Line {
  readonly text: string;
  /** Below the heading of a quote that is not marked with `>`, a line's form does not tell whose it is: it is `unsure`. */
  readonly kind: 'own' | 'heading' | 'quoted' | 'unsure';
}

/** The lines of a mail, trimmed and without ruled lines. */
export function linesOf(mail: string): Line[] {
  const lines = mail.split(/\r\n?|\n/).map((line) => line.trim());
  const found: Line[] = [];
  let plain: Line['kind'] = 'own';
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index]!;
    let heading = text === '' || text.startsWith('>') ? 0 : headingAt(lines.slice(index, index + 4));
    if (heading > 0) {
      while (isField(lines[index + heading] ?? '')) heading++;
      for (const line of lines.slice(index, index + heading)) found.push({ text: line, kind: 'heading' });
      const next = lines.slice(index + heading, index + heading + 12).find((line) => line && !isField(line));
      if (!next?.startsWith('>')) plain = 'unsure';
      index += heading - 1;
    } else if (isQuoted(text)) found.push({ text, kind: 'quoted' });
    else if (text === '--' || !RULE.test(text)) found.push({ text, kind: plain });
  }
  return found;
}

const isField = (line: string) => SENDER_FIELD.test(line) || OTHER_FIELD.test(line);

/** How many of these lines, from the first, are the heading of a quote. */
function headingAt(lines: readonly string[]): number {
  const [first = '', ...others] = lines;
  if (first.length > LONGEST_HEADING) return 0;
  if (BANNER.test(first)) return 1;
  // A customer's own "Subject:" and "Date:" lines name no sender.
  const fields = lines.filter(isField);
  if (isField(first) && fields.length > 1 && fields.some((line) => SENDER_FIELD.test(line)))
    return lines.findLastIndex(isField) + 1;
  if (isAttribution(first)) return 1;

  // A long attribution is wrapped. A line that is whole by itself does not take the customer's last line with it.
  if (!DATE.test(first) || /[.!?。]$/.test(first) || others.some((other) => DATE.test(other) && isAttribution(other)))
    return 0;
  if (!OPENS_ATTRIBUTION.test(first) && !ADDRESS.test(first) && !/\d[:.]\d\d/.test(first)) return 0;
  return lines.findIndex((_, more) => isAttribution(lines.slice(0, more + 1).join(' '))) + 1;
}

function isAttribution(decorated: string): boolean {
  if (decorated.length > LONGEST_HEADING) return false;
  const line = decorated.replace(/^-{2,} (.*) -{2,}$/, '$1:');
  const [addressed, dated, wrote] = [ADDRESS.test(line), DATE.test(line), WROTE.test(line)];
  // "On 3 May 2026 I wrote:" is the customer's own account.
  if (/\b(?:i|we|you) wrote\b/i.test(line)) return false;
  if (/[:：]$/.test(line)) return (wrote && (addressed || dated)) || (addressed && dated && />\s?[:：]$/.test(line));
  return addressed && dated && OPENS_ATTRIBUTION.test(line) && (wrote || line.endsWith('>'));
}
