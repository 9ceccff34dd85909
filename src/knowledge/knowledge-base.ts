import { Inject, Injectable } from '@nestjs/common';
import MiniSearch from 'minisearch';
import { z } from 'zod';
import { passage, readArticles, type Passage } from './articles.js';
import { termsOf } from './terms.js';

export const KNOWLEDGE_SETTINGS = Symbol('knowledge settings');
export const knowledgeSettings = z.strictObject({ dir: z.string().min(1).optional() });

export const hit = passage.extend({
  /** Whether it matches enough of the question to be offered with no model to read it first. */
  confident: z.boolean(),
});
export type Hit = z.output<typeof hit>;

const MOST_QUERY_TERMS = 60;

/** The shop's help articles, held in memory and searched with BM25. */
@Injectable()
export class KnowledgeBase {
  private readonly passages: ReadonlyMap<string, Passage>;
  private readonly index = new MiniSearch<Passage>({
    fields: ['title', 'heading', 'text'],
    tokenize: termsOf,
    processTerm: (term) => term,
  });

  constructor(@Inject(KNOWLEDGE_SETTINGS) { dir }: z.output<typeof knowledgeSettings>) {
    const passages = dir === undefined ? [] : readArticles(dir);
    this.passages = new Map(passages.map((each) => [each.id, each]));
    this.index.addAll(passages);
  }

  search(question: string, limit: number): Hit[] {
    const terms = [...new Set(termsOf(question))].slice(0, MOST_QUERY_TERMS);
    const results = this.index.search(terms.join(' '), {
      tokenize: (query) => query.split(' '),
      boost: { title: 2, heading: 2 },
      prefix: (term) => /^[a-z]{3,}$/.test(term),
    });
    return results.slice(0, limit).map(({ id, queryTerms, match }) => {
      const coverage = queryTerms.length / terms.length;
      const onTopic = Object.values(match).some((fields) => fields.some((field) => field !== 'text'));
      return { ...this.passages.get(String(id))!, confident: coverage >= (onTopic ? 0.3 : 0.6) };
    });
  }

  get(id: string): Passage | undefined {
    return this.passages.get(id);
  }
}
