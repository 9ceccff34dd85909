import { Module } from '@nestjs/common';
import { KnowledgeBase } from './knowledge-base.js';

@Module({ providers: [KnowledgeBase], exports: [KnowledgeBase] })
export class KnowledgeModule {}
