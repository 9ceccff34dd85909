import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { HARNESS_SETTINGS } from '../harness/harness-settings.js';
import type { HarnessSettings } from '../harness/harness-settings.js';
import { ModelGateway } from '../harness/model/model-gateway.js';
import type { CallContext } from '../platform/call-context.js';
import { Schedule } from '../platform/schedule/schedule.js';
import { Log } from '../platform/telemetry/log.js';
import { messageOf } from '../platform/text.js';
import { ArticleSearch } from './article-search.js';
import { fingerprintOf, readArticles } from './articles.js';
import { KNOWLEDGE_SETTINGS } from './knowledge-settings.js';
import type { KnowledgeSettings } from './knowledge-settings.js';
import type { Hit } from './passage-index.js';
import type { Passage } from './passage.js';
import { VectorCache } from './vector-cache.js';

const LONGEST_RETRY_MS = 5 * 60_000;

/**
 * The shop's help articles, held in memory. Each process polls the folder, since network mounts and swapped links
 * send no events.
 */
@Injectable()
export class KnowledgeBase implements OnModuleInit {
  private articles: ArticleSearch;
  private fingerprint?: string;
  /** Why the folder could not be read the last time, so that it is logged once. */
  private problem?: string;
  private failedEmbeddings = 0;

  constructor(
    private readonly gateway: ModelGateway,
    private readonly cache: VectorCache,
    private readonly log: Log,
    private readonly schedule: Schedule,
    @Inject(KNOWLEDGE_SETTINGS) private readonly settings: KnowledgeSettings,
    @Inject(HARNESS_SETTINGS) private readonly harness: HarnessSettings,
  ) {
    this.articles = new ArticleSearch([], gateway);
  }

  /** Articles that cannot be read stop the start. The embedding model is not waited for. */
  async onModuleInit(): Promise<void> {
    const { dir, keepsCurrent, reloadEvery } = this.settings;
    if (dir === undefined) return;
    await this.load(dir);
    if (!keepsCurrent) return;
    this.schedule.add({
      name: 'reload articles',
      on: 'all processes',
      every: reloadEvery,
      run: () => this.reload(dir),
    });
    if (!this.gateway.embeddingModel) return;
    const every = () => Math.min(reloadEvery * 2 ** this.failedEmbeddings, LONGEST_RETRY_MS);
    const run = async (signal: AbortSignal) => {
      this.failedEmbeddings = (await this.embed(this.articles, signal)) ? 0 : this.failedEmbeddings + 1;
    };
    this.schedule.add({ name: 'embed articles', on: 'all processes', every, run });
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

  private async reload(dir: string): Promise<void> {
    const problem = await this.load(dir).then(() => undefined, messageOf);
    if (problem && problem !== this.problem) this.log.warn(`The old articles stay in use. ${problem}`);
    this.problem = problem;
  }

  private async embed(articles: ArticleSearch, signal: AbortSignal): Promise<boolean> {
    const texts = articles.unembedded;
    if (texts.length === 0) return true;
    try {
      const filled = await this.cache.fill(texts, signal);
      articles.learn(await this.cache.find(texts));
      if (articles.unembedded.length === 0) this.log.info('The articles are embedded');
      return filled;
    } catch (error) {
      this.log.error('The articles could not be embedded', error);
      return false;
    }
  }
}
