import type { DomNode, FormatCallback } from 'html-to-text';
import type { Block, Outline } from './passage.js';
import { HEADINGS, plainText } from './plain-text.js';

/** Where a page says that its own content is, the surest first. */
const CONTENT = ['main', '[role=main]', 'article'];

const NOT_CONTENT = [
  ...'head title noscript template svg iframe object hr nav aside footer dialog button select textarea label'.split(
    ' ',
  ),
  ...['navigation', 'banner', 'contentinfo', 'search', 'dialog'].map((role) => `[role=${role}]`),
  ...'nav navbar navigation menu breadcrumb breadcrumbs sidebar footer toc banner skip-link cookie-banner'
    .split(' ')
    .flatMap((name) => [`.${name}`, `#${name}`]),
  '[hidden]',
];
/** A wrapper whose class only says that the page has a sidebar, and the folded panel of an accordion. */
const CONTENT_ALL_THE_SAME = ['html[class]', 'body[class]', 'main[class]', '[hidden][role=region]'];
/** Outside marked content, these head the site and not the article. */
const SITE_HEADER = ['header', '.header', '#header'];

/** Stands before a heading's depth and text. No stored text holds it. */
const MARK = '\0';
const QUESTION_DEPTH = 6;

export function outlineOfHtml(html: string): Outline {
  const text =
    CONTENT.map((selector) => textOf(html, selector, NOT_CONTENT)).find(Boolean) ??
    textOf(html, undefined, [...NOT_CONTENT, ...SITE_HEADER]);
  const blocks = text.split(/\n\s*\n/).map(blockOf);
  // A page's <title> tends to carry the site's name too, so it only stands in for a top heading.
  const title = blocks.some(({ depth }) => depth === 1) ? undefined : textOf(html, 'title', []);
  return { title, blocks };
}

function textOf(html: string, within: string | undefined, skipped: readonly string[]): string {
  const as = (format: string, selectors: readonly string[]) => selectors.map((selector) => ({ selector, format }));
  return plainText(html, {
    baseElements: { selectors: within ? [within] : [], returnDomByDefault: !within },
    formatters: { markedHeading, paragraphOrQuestion, tableOrLayout, listOrLayout },
    selectors: [
      ...as('skip', skipped),
      ...as('markedHeading', [...HEADINGS, 'summary', 'dt']),
      ...as('paragraphOrQuestion', ['p', 'dd']),
      ...as('tableOrLayout', ['table']),
      ...as('listOrLayout', ['ul', 'ol']),
      ...as('block', ['td', ...CONTENT_ALL_THE_SAME]),
    ],
  }).replaceAll('\u00A0', ' ');
}

function blockOf(text: string): Block {
  const rest = text.replaceAll(MARK, '').trim();
  return text.startsWith(MARK) ? { depth: Number(rest[0]), text: rest.slice(1) } : { text: withoutMarks(text) };
}

/** A heading inside a quotation starts no section. */
const withoutMarks = (text: string) => text.replace(new RegExp(`${MARK}\\d`, 'g'), '').trim();

const wordsIn = (node: DomNode): string =>
  node.type === 'text' ? (node.data ?? '') : node.type === 'tag' ? node.children.map(wordsIn).join('') : '';

const has = (node: DomNode, names: readonly string[]): boolean =>
  node.type === 'tag' && node.children.some((child) => names.includes(child.name ?? '') || has(child, names));

const markedHeading: FormatCallback = (element, _walk, builder) => {
  const depth = HEADINGS.indexOf(element.name ?? '') + 1 || QUESTION_DEPTH;
  const words = wordsIn(element).replace(/\s+/g, ' ').trim();
  if (!words) return;
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.addInline(`${MARK}${depth}${words}`);
  builder.closeBlock({ trailingLineBreaks: 2 });
};

/** Pages of questions and answers often have a question in bold in place of a heading. */
const paragraphOrQuestion: FormatCallback = (element, walk, builder, options) => {
  const [first, ...others] = element.children.filter((child) => wordsIn(child).trim());
  const isQuestion =
    others.length === 0 && /^(b|strong)$/.test(first?.name ?? '') && /[?？]\s*$/.test(wordsIn(element));
  (isQuestion ? markedHeading : builder.options.formatters.paragraph!)(element, walk, builder, options);
};

/** A table that holds headings or other tables lays the page out, and has no rows to keep. */
const tableOrLayout: FormatCallback = (element, walk, builder, options) => {
  const format = has(element, [...HEADINGS, 'table']) ? 'block' : 'dataTable';
  builder.options.formatters[format]!(element, walk, builder, options);
};

/** Whether all its words are in links that lead within the site or the page, as those of a menu do. */
function isOnlyLinks(node: DomNode): boolean {
  if (node.type !== 'tag') return !wordsIn(node).trim();
  const { href } = node.attribs as { href?: string };
  return href === undefined ? node.children.every(isOnlyLinks) : /#|^(?![a-z]+:)/i.test(href);
}

/** A list that holds headings is a row of sections, as in an accordion. A menu or a table of contents is left out. */
const listOrLayout: FormatCallback = (element, walk, builder, options) => {
  if (isOnlyLinks(element)) return;
  const list = element.name === 'ol' ? 'orderedList' : 'unorderedList';
  builder.options.formatters[has(element, HEADINGS) ? 'block' : list]!(element, walk, builder, options);
};
