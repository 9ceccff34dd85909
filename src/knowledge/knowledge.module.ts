import { Module } from '@nestjs/common';
import { HarnessModule } from '../harness/harness.module.js';
import { tables } from '../platform/database/tables.js';
import { CustomerMemory, RecollectionRow } from './customer-memory.js';
import { KnowledgeBase } from './knowledge-base.js';
import { Embedding, VectorCache } from './vector-cache.js';
import { WrittenArticle } from './written-article.js';

/** The help articles, and what is remembered of each customer. */
@Module({
  imports: [HarnessModule, tables(Embedding, RecollectionRow, WrittenArticle)],
  providers: [KnowledgeBase, VectorCache, CustomerMemory],
  exports: [KnowledgeBase, CustomerMemory],
})
export class KnowledgeModule {}
