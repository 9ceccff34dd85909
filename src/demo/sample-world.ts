import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { serveJson, type JsonServer } from './json-server.js';
import { SAMPLE_ARTICLES } from './sample-articles.js';
import { SAMPLE_ACTIONS } from './sample-effects.js';
import { SampleHelpdesk } from './sample-helpdesk.js';
import { sampleOrders } from './sample-orders.js';
import { sampleProducts } from './sample-products.js';
import { SampleShop } from './sample-shop.js';

/** The demo's shop and helpdesk, each on a port of its own. Deskhand reaches them as it would real ones. */
export class SampleWorld {
  /** Whether to tell of what the two receive. */
  announcing = false;

  private constructor(
    readonly shop: SampleShop,
    readonly helpdesk: SampleHelpdesk,
    private readonly servers: { shop: JsonServer; helpdesk: JsonServer },
  ) {}

  static async start(deskhandUrl: string, announce: (line: string) => void): Promise<SampleWorld> {
    const shop = new SampleShop();
    const helpdesk = new SampleHelpdesk(`${deskhandUrl}/v1/webhooks/main`);
    shop.givesLinks = true;
    for (const product of sampleProducts()) shop.products.add(product);
    for (const order of sampleOrders()) shop.add(order);
    const world = new SampleWorld(shop, helpdesk, {
      shop: await serveJson((call) => shop.handle(call)),
      helpdesk: await serveJson((call) => helpdesk.handle(call)),
    });
    const tell = (line: string) => world.announcing && announce(line);
    shop.onBooked = ({ type, orderNumber }) =>
      tell(`The shop booked ${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type} on order ${orderNumber}.`);
    helpdesk.onEvent = ({ type, data }) =>
      tell(
        `The helpdesk got a ${type} for ticket ${data.ticketId}:\n${(data.text ?? data.summary ?? '').replace(/^(?=.)/gm, '    ')}`,
      );
    return world;
  }

  get helpdeskUrl(): string {
    return this.servers.helpdesk.url;
  }

  /** Writes a settings file for this world, and the help articles beside it. */
  writeSettings(file: string, more: object): void {
    const help = path.join(path.dirname(file), 'help');
    fs.mkdirSync(help);
    for (const [name, text] of Object.entries(SAMPLE_ARTICLES)) fs.writeFileSync(path.join(help, name), text);
    const { secret, replySecret } = this.helpdesk;
    const settings = {
      helpdesks: { main: { kind: 'generic', secret, replySecret, replyUrl: `${this.helpdeskUrl}/deskhand` } },
      shop: {
        kind: 'http',
        url: this.servers.shop.url,
        token: this.shop.token,
        catalogue: true,
        actions: SAMPLE_ACTIONS,
      },
      knowledge: { dir: help },
      ...more,
    };
    fs.writeFileSync(file, stringify(settings), { mode: 0o600 });
  }

  async close(): Promise<void> {
    await Promise.all([this.servers.shop.close(), this.servers.helpdesk.close()]);
  }
}
