const FIELD = /^\*{0,2}([\p{L}][\p{L} '’/#.?-]{0,39}?)\*{0,2} ?[:：]\*{0,2} ?(.*)$/u;
const MESSAGE =
  /^(?:(?:your )?(?:message|comments?|[ei]nquiry|question)(?: body)?|body|details|description|how can we help\??|留言(?:内容)?|内容|问题描述)$/i;
const SENDER =
  /^(?:from|(?:your |full |first |last |customer )?name|(?:your )?e-?mail(?: address)?|(?:tele)?phone(?: number)?|country code|ip(?: address)?|姓名|邮箱|电话|手机号?)$/i;
const CHOICE =
  /^(?:topic|category|department|(?:contact )?reason(?: for contact(?:ing us)?)?|(?:[ei]nquiry|request|issue) type|type(?: of \w+)?|(?:问题|咨询)?类型|分类)$/i;
const SUBJECT = /^(?:subject|主题)$/i;
/** A subject is typed on some forms, and picked from a list on others. A list has only such words. */
const LISTED =
  /\b(?:orders?|cancel\w*|change|returns?|refunds?|exchanges?|damaged|missing|wrong|items?|products?|shipping|delivery|status|general|other|question|issue|an?|or|and|my)\b|取消|订单|[退换][货款]?|售后|其他|[\s&/,]/gi;
const INTRODUCTION = /\b(?:form|new (?:customer )?(?:message|submission|[ei]nquiry))\b|表单/i;

/** Of a contact form's mail, what the visitor typed: no labels, contact details or topic from a list. Other mail is left as it is. */
export function withoutForm(mail: string): string {
  const lines = mail.split(/\r\n?|\n/).map((line) => line.trim());
  const labelAt = (index: number) => FIELD.exec(lines[index] ?? '')?.[1] ?? '';
  const isAboutForm = (index: number) => [SENDER, CHOICE].some((kind) => kind.test(labelAt(index)));
  const [first, body] = [
    lines.findIndex((line, index) => labelAt(index) && !INTRODUCTION.test(line)),
    lines.findIndex((_, index) => MESSAGE.test(labelAt(index))),
  ];
  const opens = lines.slice(0, first).every((line) => !line || INTRODUCTION.test(line));
  if (body < 0 || !opens || !lines.some((_, index) => isAboutForm(index))) return mail;

  const typed: string[] = [];
  for (let index = first; index < lines.length; index++) {
    const label = labelAt(index);
    const inline = FIELD.exec(lines[index]!)?.[2];
    // Within the message, "Reason: too small" is the visitor's own line.
    const isField = index < body ? isAboutForm(index) || SUBJECT.test(label) : index > body && SENDER.test(label);
    if (index === body) typed.push(inline!);
    else if (label && !isField && !inline && index < body && !labelAt(index + 1))
      typed.push(lines[++index] ? `${label}: ${lines[index]}` : '');
    else if (!isField || (index > body && /^(?:from|name|姓名)$/i.test(label))) typed.push(lines[index]!);
    else {
      const value = inline || (labelAt(index + 1) ? '' : (lines[++index] ?? ''));
      if (SUBJECT.test(label) && value.replace(LISTED, '')) typed.push(value, '');
    }
  }
  return typed.join('\n');
}
