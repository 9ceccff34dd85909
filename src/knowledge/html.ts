import { elementOf, parseHtml, type HtmlElement, type HtmlNode } from '../platform/html-tree.js';
import { readsAsHeading, type Block, type Outline } from './passage.js';
import { has, HEADINGS, isElement, lineOf, plainText } from './plain-text.js';

type Test = (element: HtmlElement) => boolean;

const named = (names: string) => new Set(names.split(' '));
const roleOf = ({ attributes }: HtmlElement) => attributes.get('role') ?? '';
const labelsOf = ({ attributes }: HtmlElement) =>
  `${attributes.get('class') ?? ''} ${attributes.get('id') ?? ''}`.split(/\s+/);

/** Where a page says that its own content is, the surest first. */
const CONTENT: Test[] = [
  ({ name }) => name === 'main',
  (element) => roleOf(element) === 'main',
  ({ name }) => name === 'article',
];

const NOT_CONTENT = {
  names: named(
    'script style title noscript template svg iframe object nav aside footer dialog button select textarea label',
  ),
  roles: named('navigation banner contentinfo search dialog'),
  labels: named('nav navbar navigation menu breadcrumb breadcrumbs sidebar footer toc banner skip-link cookie-banner'),
};
/** Their class only says that the page has a sidebar. */
const WRAPPERS = named('html body main');

const isNoContent: Test = (element) =>
  NOT_CONTENT.names.has(element.name) ||
  NOT_CONTENT.roles.has(roleOf(element)) ||
  (!WRAPPERS.has(element.name) && labelsOf(element).some((label) => NOT_CONTENT.labels.has(label))) ||
  // The folded panel of an accordion is content all the same.
  (element.attributes.has('hidden') && roleOf(element) !== 'region');

/** Outside marked content, a header heads the site and not the article. */
const isOfSite: Test = (element) =>
  isNoContent(element) || element.name === 'header' || labelsOf(element).includes('header');

/** Stands before a heading's depth and text. No stored text holds it. */
const MARK = '\0';
const QUESTION_DEPTH = 6;
const BOLD_DEPTH = 7;

export function outlineOfHtml(html: string): Outline {
  const page = parseHtml(html);
  const text =
    CONTENT.map((isContent) => textOf(find(page, isContent), isNoContent)).find(Boolean) ?? textOf([page], isOfSite);
  const blocks = text.split(/\n\s*\n/).map(blockOf);
  // A page's <title> tends to carry the site's name too, so it only stands in for a top heading.
  const [title] = blocks.some(({ depth }) => depth === 1) ? [] : find(page, ({ name }) => name === 'title');
  return { title: title && lineOf({ ...title, name: 'p' }), blocks };
}

/** The outermost elements that pass. */
function find(within: HtmlElement, test: Test, found: HtmlElement[] = []): HtmlElement[] {
  if (test(within)) found.push(within);
  else for (const child of within.children) if (isElement(child)) find(child, test, found);
  return found;
}

function textOf(parts: readonly HtmlElement[], isLeftOut: Test): string {
  const children = parts.map((part) => contentOf(part, isLeftOut));
  return plainText({ ...elementOf('div'), children }).replaceAll('\u00A0', ' ');
}

/** A node without what is left out, and with its headings marked. */
function contentOf(node: HtmlNode, isLeftOut: Test): HtmlNode {
  if (!isElement(node)) return node;
  const { name } = node;
  const isList = name === 'ul' || name === 'ol';
  if (isLeftOut(node) || (isList && isOnlyLinks(node))) return '';
  if (HEADINGS.includes(name) || name === 'summary' || name === 'dt') {
    const [depth, words] = [HEADINGS.indexOf(name) + 1 || QUESTION_DEPTH, lineOf(node)];
    return words && elementOf('h6', `${MARK}${depth}${words}`);
  }
  const bold = boldLineOf(node);
  if (bold) {
    const rest = contentOf({ ...node, name: 'div', children: bold.rest }, isLeftOut);
    const heading = elementOf('h6', `${MARK}${BOLD_DEPTH}${bold.line}`);
    return { ...elementOf('div'), children: [heading, { ...elementOf('p'), children: [rest] }] };
  }
  const children = node.children.map((child) => contentOf(child, isLeftOut));
  const element = { ...node, children };
  // An item that holds a heading is a section, as in an accordion.
  if (name === 'li' && has(element, HEADINGS)) return { ...element, name: 'div' };
  if (name === 'td') return { ...element, children: [{ ...element, name: 'div' }] };
  return name === 'dd' ? { ...element, name: 'p' } : element;
}

function blockOf(text: string): Block {
  const rest = text.replaceAll(MARK, '').trim();
  if (!text.startsWith(MARK)) return { text: withoutMarks(text) };
  const depth = Number(rest[0]);
  return { depth, text: rest.slice(1), bold: depth === BOLD_DEPTH };
}

/** A heading inside a quotation starts no section. */
const withoutMarks = (text: string) => text.replace(/\0\d/g, '').trim();

const hasWords = (node: HtmlNode): boolean => (isElement(node) ? node.children.some(hasWords) : node.trim() !== '');

const isBreak = (node: HtmlNode | undefined) => node !== undefined && isElement(node) && node.name === 'br';

/** Policies and pages of questions often open a paragraph with a line in bold, in place of a heading. */
function boldLineOf({ name, children }: HtmlElement): { line: string; rest: HtmlNode[] } | undefined {
  const start = name === 'p' || name === 'dd' ? children.findIndex(hasWords) : -1;
  const first = children[start];
  if (!first || !isElement(first) || !/^(b|strong)$/.test(first.name) || has(first, ['p', 'dd'])) return undefined;
  const rest = children.slice(start + 1);
  const next = rest.find((child) => isBreak(child) || hasWords(child));
  const endsLine = next === undefined || isBreak(next) || isBreak(first.children.at(-1));
  return endsLine && readsAsHeading(lineOf(first)) ? { line: lineOf(first), rest } : undefined;
}

/** Whether all its words are in links that lead within the site or the page, as those of a menu do. */
function isOnlyLinks(node: HtmlNode): boolean {
  if (!isElement(node)) return !hasWords(node);
  const href = node.attributes.get('href');
  return href === undefined ? node.children.every(isOnlyLinks) : /#|^(?![a-z]+:)/i.test(href);
}
