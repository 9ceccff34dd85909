import { convert, type HtmlToTextOptions } from 'html-to-text';

export const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];

/** Replies are plain text. A link keeps its address, unless that only makes sense inside the folder. */
export function plainText(html: string, { selectors = [], ...options }: HtmlToTextOptions = {}): string {
  return convert(html, {
    wordwrap: false,
    ...options,
    selectors: [
      ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
      { selector: 'a', format: 'inline' },
      {
        selector: 'a[href^="http"]',
        format: 'anchor',
        options: { linkBrackets: ['(', ')'], hideLinkHrefIfSameAsText: true },
      },
      ...['img', 'script', 'style'].map((selector) => ({ selector, format: 'skip' })),
      { selector: 'table', format: 'dataTable', options: { uppercaseHeaderCells: false, maxColumnWidth: Infinity } },
      { selector: 'ul', options: { itemPrefix: '- ' } },
      ...selectors,
    ],
  }).trim();
}
