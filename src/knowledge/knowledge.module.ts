import { Module } from '@nestjs/common';
import { HarnessModule } from '../harness/harness.module.js';
import { CustomerMemory } from './customer-memory.js';
import { KnowledgeBase } from './knowledge-base.js';
import { VectorCache } from './vector-cache.js';

/** The help articles, and what is remembered of each customer. */
@Module({
  imports: [HarnessModule],
  providers: [KnowledgeBase, VectorCache, CustomerMemory],
  exports: [KnowledgeBase, CustomerMemory],
})
export class KnowledgeModule {}
