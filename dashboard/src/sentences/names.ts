import type { Words } from '../i18n/en';
import { labelOf } from '../i18n/words';

/** `help/gift-cards.md#2` is "gift cards". */
export const articleName = (id: string): string =>
  id
    .replace(/#[^#]*$/, '')
    .replace(/\.(?:md|markdown|html?|txt)$/i, '')
    .replace(/^.*\//, '')
    .replace(/[_-]+/g, ' ');

/** A rule of the policy, or what stands in for one, such as `article:warranty.md#1`. A shop's own gets plain words. */
export function ruleName(id: string, { sentences: t }: Words): string {
  const [, kind, rest = ''] = /^(article|product|pass-on):(.+)$/.exec(id) ?? [];
  if (kind === 'article') return t.article(articleName(rest));
  if (kind === 'pass-on') return t.passOn(labelOf(t.terms.topic, rest));
  return labelOf(t.rules, kind ?? id);
}

export function languageName(tag: string, locale: string): string {
  try {
    return new Intl.DisplayNames(locale, { type: 'language' }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}
