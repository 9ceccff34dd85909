import { describe, expect, it } from 'vitest';
import { passagesOf } from './articles.js';

const sections = (html: string) => passagesOf('a.html', html).map(({ heading, text }) => [heading, text]);
const BODY = '<h1>Returns</h1>\n<p>Within&nbsp;<b>30</b>\n  days.</p>';

describe('an HTML article', () => {
  it.each([
    ['as a fragment', BODY],
    ['with a mark, CRLF and capitals', '\uFEFF<HTML>\r\n<BODY><H1>Returns</H1>\r\n<P>Within 30 days.'],
    ['with only a title', '<html><head><title>Returns</title></head><body>Within 30 days.</body></html>'],
    ['with a title and no head', '<!doctype html><title>Returns</title><p>Within 30 days.'],
    ['with scripts and styles', `<style>p{}</style>${BODY}<script>if (a<b) go('<p>x</p>')</script><!-- draft -->`],
    ['within a site', `<header><h1>Shop</h1></header><nav><a href="/">Home</a></nav>${BODY}<footer>© Shop</footer>`],
    ['with menus by name', `<ul class="top menu"><li>Home</ul><div role="navigation">Up</div>${BODY}`],
    ['under a class that names its layout', `<body class="page sidebar">${BODY}<div class="sidebar">More</div></body>`],
    [
      'with a table of contents',
      `<ol><li><a href="/">Home</a><li><a href="https://shop.example/a#top">Top</a></ol>${BODY}`,
    ],
    ['in its main part', `<title>Returns | Shop</title><div>Sale!</div><main>${BODY}<aside>More</aside></main>`],
    ['with a header of its own', '<article><header><h1>Returns</h1></header>Within 30 days.</article><p>Sign up</p>'],
    ['with hidden text and controls', `<form>${BODY}<p hidden>Within 14 days.</p><button>Helpful</button></form>`],
    ['in a table that lays it out', `<table><tr><td class="menu">Home</td><td>${BODY}</td></tr></table>`],
    ['as Word saves it', `<!--[if gte mso 9]><xml>x</xml><![endif]-->${BODY}<p class=MsoNormal><o:p>&nbsp;</o:p></p>`],
  ])('is read %s', (_kind, html) => {
    expect(passagesOf('a.html', html)).toEqual([
      { id: 'a.html#1', title: 'Returns', heading: '', text: 'Within 30 days.' },
    ]);
  });

  it.each([
    '<h2><button>Do you wrap gifts?</button></h2><div role="region" hidden>Yes.</div>',
    '<details><summary>Do you wrap gifts?</summary>Yes.</details>',
    '<dl><dt>Do you wrap gifts?</dt><dd>Yes.</dd></dl>',
    '<p><strong>Do you wrap gifts?</strong></p><p>Yes.</p>',
    '<ul><li><h3>Do you wrap gifts?</h3><p>Yes.</p></li></ul>',
  ])('has a section for the question in %s', (html) => {
    expect(sections(`<h1>Help</h1><h2>Cost</h2><p>Free.</p>${html}`)).toEqual([
      ['Cost', 'Free.'],
      ['Do you wrap gifts?', 'Yes.'],
    ]);
  });

  it.each([
    ['deep nesting', '<div>'.repeat(20_000)],
    ['a list that Roman numerals cannot count', '<ol type="I" start="10000"><li>a</li></ol>'],
    ['lines in deep quotes', `${'<blockquote>'.repeat(58)}${'a<br>'.repeat(2000)}`],
    ['a cell that spans millions', '<table><tr><td colspan=99999999 rowspan=99999999>a<tr><td>b</table>'],
    ['one wide cell above many rows', `<table><tr><td>${'a'.repeat(2000)}<td>b${'<tr><td>a<td>b'.repeat(500)}</table>`],
    ['a heading that is not closed', `<h2>${'Returns are free. '.repeat(20)}`],
  ])('keeps its proportions, and the words after %s', (_kind, before) => {
    const text = sections(`${before}<p>Within 30 days.`)
      .map(([, words]) => words)
      .join('');
    expect(text).toContain('Within 30 days.');
    expect(text.length).toBeLessThan(2 * before.length + 20);
  });

  it('keeps a cell in its column beside one that spans rows', () => {
    const html = '<table><caption>Rates</caption><tr><td rowspan=2>Far<td>Air<tr><td>Sea</table>';
    expect(sections(html)).toEqual([['', 'Rates\nFar   Air\n      Sea']]);
  });

  it('keeps lists, the rows of a table, and links that lead out', () => {
    const html = `<ul><li>One<li><a href="https://shop.example/two">Two</a></ul>
      <table><tr><th>Zone<th>Time<tr><td>Far<td>9 days</table>`;
    expect(sections(html)).toEqual([['', '- One\n- Two (https://shop.example/two)\n\nZone   Time\nFar    9 days']]);
  });
});
