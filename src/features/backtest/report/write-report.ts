import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Liquid } from 'liquidjs';
import { formatMoney } from '../../../orders/money.js';
import type { ResultsFile } from '../results-file.js';
import { costText, percent, unfinishedText, type Summary } from '../summary.js';
import type { Counts } from '../tally.js';
import { PAGE } from './page.js';
import { SCRIPT } from './script.js';
import { STYLE } from './style.js';

const liquid = new Liquid({ outputEscape: 'escape', strictVariables: true, lenientIf: true });

/** One file that loads nothing. Tickets are data in it, and the page draws one screenful of them at a time. */
export async function writeReport(path: string, name: string, summary: Summary, results: ResultsFile): Promise<void> {
  const head = liquid.parseAndRenderSync(PAGE, viewOf(name, summary)) as string;
  function* pieces() {
    yield `${head}<script type="application/jsonl" id="data">\n`;
    for (const result of results.results()) yield `${JSON.stringify(result).replaceAll('<', '\\u003c')}\n`;
    yield `</script>\n<script>${SCRIPT}</script>\n</body>\n</html>\n`;
  }
  // A new file, since an old one would keep its own mode.
  const unfinished = `${path}.${process.pid}.part`;
  try {
    await pipeline(pieces(), fs.createWriteStream(unfinished, { flags: 'wx', mode: 0o600 }));
    fs.renameSync(unfinished, path);
  } finally {
    fs.rmSync(unfinished, { force: true });
  }
}

function viewOf(name: string, summary: Summary) {
  const { tickets, drafted, handedOff, simple } = summary;
  const { amount, detail } = costText(summary.usage);
  const asks = simple.asks > 0 ? `; ${number(simple.asks)} only ask a question back` : '';
  const bars = (title: string, counts: Counts) => ({
    title,
    rows: Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([key, count]) => ({ key, count, shown: number(count), share: percent(count, tickets) })),
  });
  return {
    name,
    summary,
    style: STYLE,
    policy: `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'`,
    written: `${new Date().toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    tickets: number(tickets),
    unfinished: unfinishedText(summary),
    tiles: [
      {
        label: 'Simple tickets with no person',
        value: percent(simple.unattended, simple.tickets),
        detail: `${number(simple.unattended)} of ${number(simple.tickets)} about a parcel or an article${asks}`,
      },
      {
        label: 'Drafted',
        value: percent(drafted, tickets),
        detail: `${number(drafted)} with a reply ready for review`,
      },
      {
        label: 'Handed off',
        value: percent(handedOff, tickets),
        detail: `${number(handedOff)} to a person, with or without a draft`,
      },
      { label: 'Model cost', value: amount, detail },
    ],
    charts: [
      bars('Intents', summary.intents),
      bars('Hand-off reasons', summary.handOffs),
      bars('Actions proposed', summary.actions),
    ],
    money: Object.entries(summary.money).map(([currency, { atOnce, onReturn, inKind, total }]) => ({
      currency,
      amounts: [atOnce, onReturn, inKind, total].map((minor) => formatMoney(minor, currency)),
    })),
  };
}

const number = (count: number) => count.toLocaleString('en-US');
const hashOf = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
