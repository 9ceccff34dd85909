import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { readArticles } from './articles.js';
import { PassageIndex } from './passage-index.js';

export { hit } from './passage-index.js';

export const KNOWLEDGE_SETTINGS = Symbol('knowledge settings');
export const knowledgeSettings = z.strictObject({ dir: z.string().min(1).optional() });

/** The shop's help articles, read at the start and held in memory. */
@Injectable()
export class KnowledgeBase extends PassageIndex {
  constructor(@Inject(KNOWLEDGE_SETTINGS) { dir }: z.output<typeof knowledgeSettings>) {
    super(dir === undefined ? [] : readArticles(dir));
  }
}
