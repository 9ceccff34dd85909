import { Inject, Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { HARNESS_SETTINGS, type HarnessSettings } from '../harness/harness-settings.js';
import { ModelGateway } from '../harness/model/model-gateway.js';
import type { CallContext } from '../platform/call-context.js';
import { Log } from '../platform/telemetry/log.js';
import { messageOf } from '../platform/text.js';
import { ArticleSearch } from './article-search.js';
import { fingerprintOf, readArticles } from './articles.js';
import { KNOWLEDGE_SETTINGS, type KnowledgeSettings } from './knowledge-settings.js';
import type { Hit } from './passage-index.js';
import type { Passage } from './passage.js';
import { VectorCache } from './vector-cache.js';

const LONGEST_RETRY_MS = 5 * 60_000;

/**
 * The shop's help articles, held in memory. Each process polls the folder, since network mounts and swapped links
 * send no events.
 */
@Injectable()
export class KnowledgeBase implements OnModuleInit, OnModuleDestroy {
  private articles: ArticleSearch;
  private fingerprint?: string;
  private readonly stopping = new AbortController();
  private chores: Promise<void>[] = [];

  constructor(
    private readonly gateway: ModelGateway,
    private readonly cache: VectorCache,
    private readonly log: Log,
    @Inject(KNOWLEDGE_SETTINGS) private readonly settings: KnowledgeSettings,
    @Inject(HARNESS_SETTINGS) private readonly harness: HarnessSettings,
  ) {
    this.articles = new ArticleSearch([], gateway);
  }

  /** Articles that cannot be read stop the start. The embedding model is not waited for. */
  async onModuleInit(): Promise<void> {
    const { dir, keepsCurrent } = this.settings;
    if (dir === undefined) return;
    await this.load(dir);
    if (!keepsCurrent) return;
    this.chores = [this.keepLoaded(dir), ...(this.gateway.embeddingModel ? [this.keepEmbedded()] : [])];
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.chores);
  }

  get(id: string): Passage | undefined {
    return this.articles.get(id);
  }

  /** The embedding model gets half of a tool's time, so that a silent one leaves time to answer without it. */
  search(question: string, limit: number, context: CallContext): Promise<Hit[]> {
    const deadline = Math.min(context.deadline, Date.now() + this.harness.toolTimeout / 2);
    return this.articles.search(question, limit, { ...context, deadline });
  }

  /** All or nothing: a search never sees half of a change. */
  private async load(dir: string): Promise<void> {
    const fingerprint = await fingerprintOf(dir);
    if (fingerprint === this.fingerprint) return;
    const passages = await readArticles(dir);
    const articles = new ArticleSearch(passages, this.gateway);
    const texts = articles.unembedded;
    if (this.settings.keepsCurrent) await this.cache.keepOnly(texts);
    articles.learn(await this.cache.find(texts));
    [this.articles, this.fingerprint] = [articles, fingerprint];
    this.log.info(`The articles are loaded: ${passages.length} passages`);
  }

  private async keepLoaded(dir: string): Promise<void> {
    let reported: string | undefined;
    while (await this.pause(this.settings.reloadEvery)) {
      const problem = await this.load(dir).then(() => undefined, messageOf);
      if (problem && problem !== reported) this.log.warn(`The old articles stay in use. ${problem}`);
      reported = problem;
    }
  }

  private async keepEmbedded(): Promise<void> {
    const { reloadEvery } = this.settings;
    let failures = 0;
    do {
      failures = (await this.embed(this.articles)) ? 0 : failures + 1;
    } while (await this.pause(Math.min(reloadEvery * 2 ** failures, LONGEST_RETRY_MS)));
  }

  private async embed(articles: ArticleSearch): Promise<boolean> {
    const texts = articles.unembedded;
    if (texts.length === 0) return true;
    try {
      const filled = await this.cache.fill(texts, this.stopping.signal);
      articles.learn(await this.cache.find(texts));
      if (articles.unembedded.length === 0) this.log.info('The articles are embedded');
      return filled;
    } catch (error) {
      this.log.error('The articles could not be embedded', error);
      return false;
    }
  }

  /** False once the process is stopping. */
  private pause(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.stopping.signal }).catch(() => false);
  }
}
