import type { Answer, Call } from '../../src/demo/json-server.js';
import { newKey, readKey } from '../../src/graph/release-signature.js';
import { Publisher } from '../../src/graph/release/publisher.js';
import { Breaker } from '../../src/slo/breaker.js';
import type { Level } from '../../src/slo/slo-settings.js';
import { builtInFiles } from '../../src/workflow/config-dir/release-files.js';
import { listen, until } from '../support/fixtures.js';
import { obligingModel } from '../support/obliging-model.js';
import { asUsual, broken, WARRANTY, whereIs } from '../support/outside.js';
import { calling, saying } from '../support/scripted-model.js';
import { TOKEN, World } from '../support/world.js';

/** An API and a worker, and a bit of everything that can happen to them. */
export class Traffic {
  world!: World;
  readonly urls: string[] = [];
  private workersBreaker!: Breaker;
  private model: (call: Call) => Answer = obligingModel;

  static async start(): Promise<Traffic> {
    const traffic = new Traffic();
    const server = { baseUrl: await listen((call) => traffic.model(call)), apiKey: 'none' };
    const priced = { ...server, price: { input: 1, output: 4 } };
    const { pem, publicKey } = newKey();
    const pager = { kind: 'webhook', url: await listen(() => [200, {}]), secret: `whsec_${'A'.repeat(44)}` };
    const world = (traffic.world = await World.prepare({
      settings: {
        models: { triage: { model: 'small', ...priced }, draft: { model: 'large', ...priced } },
        releases: { publicKeys: [publicKey] },
        notifiers: { pager },
        shop: { idempotencyWindow: 0 },
        tickets: { retryActionsFor: '200ms' },
        // Too few events to judge by, so that the canary stays whichever tickets it gets.
        slo: { throttle: { perMinute: 1 }, breaker: { minEvents: 10_000 } },
      },
    }));
    world.shop.honoursKeys = false;
    await world.open('command');
    const files = { ...builtInFiles(), 'policy.yaml': `${builtInFiles()['policy.yaml']}\n` };
    await world.service.app.get(Publisher).publish(files, readKey(pem, 'key'), { as: 'canary', share: 0.5 }, 'test');
    await world.service.close();
    for (const role of ['worker', 'api'] as const) {
      await world.open(role);
      traffic.urls.push(world.url);
      if (role === 'worker') traffic.workersBreaker = world.service.app.get(Breaker);
    }
    return traffic;
  }

  /** `scraped` is awaited in each state that only a gauge shows. */
  async round(scraped: () => Promise<void>): Promise<void> {
    await this.reviews();
    await this.waywardModel();
    await this.badWebhooks();
    await this.refundInDoubt();
    await this.throttled(scraped);
    await this.modelDown(scraped);
  }

  private async reviews(): Promise<void> {
    const { world } = this;
    await world.approve((await world.waitingRefund()).review);
    await world.approve(await this.whereIsReview(), { text: 'It is on its way.' });
    await world.ask(world.thread(), 'I will sue you.');
  }

  /** It searches for the same thing over and over, and finds fault with every draft. */
  private async waywardModel(): Promise<void> {
    this.model = (call) => {
      const { tools, response_format: format } = JSON.parse(call.body.toString());
      if (tools) return calling(['search_articles', { query: 'gift cards' }]);
      return format.json_schema.name === 'judge' ? saying({ findings: [], score: 0.1 }) : obligingModel(call);
    };
    await this.world.ask(this.world.thread(), 'Do you sell gift cards?');
    await this.world.review(this.world.thread(), WARRANTY);
    this.model = obligingModel;
  }

  private async badWebhooks(): Promise<void> {
    await this.world.webhook('not JSON').expect(400);
    for (let sent = 0; sent < 4; sent++) await this.world.http.post('/v1/webhooks/main').send({}).expect(401);
  }

  private async refundInDoubt(): Promise<void> {
    const { world } = this;
    const { review } = await world.waitingRefund();
    world.onShop = (call, answer) => (call.method === 'POST' ? [503] : answer());
    await world.approve(review);
    world.onShop = asUsual;
  }

  /** One customer writes three times, so that what they have spent comes from the cache. */
  private async throttled(scraped: () => Promise<void>): Promise<void> {
    const { world } = this;
    await this.override('throttle');
    const order = world.order();
    const ids: string[] = [];
    for (let sent = 0; sent < 3; sent++) {
      ids.push(await world.write(world.thread(order), broken(order)));
      await scraped();
    }
    await this.override('normal');
    for (const id of ids) await world.settled(id);
  }

  private async modelDown(scraped: () => Promise<void>): Promise<void> {
    this.model = () => [503];
    for (let sent = 0; sent < 4; sent++) await this.whereIsReview();
    await scraped();
    this.model = obligingModel;
    await until(async () => (await this.whereIsReview()).warnings.length === 0);
  }

  private whereIsReview() {
    const order = this.world.order();
    return this.world.review(this.world.thread(order), whereIs(order));
  }

  async override(level: Level): Promise<void> {
    await this.world.http.put('/v1/slo/override').auth(TOKEN, { type: 'bearer' }).send({ level }).expect(200);
    await until(() => this.workersBreaker.current.level === level);
  }
}
