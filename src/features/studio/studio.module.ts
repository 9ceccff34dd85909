import { Module } from '@nestjs/common';
import { GraphModule } from '../../graph/graph.module.js';
import { KnowledgeModule } from '../../knowledge/knowledge.module.js';
import { WorkflowModule } from '../../workflow/workflow.module.js';
import { ArticleDesk } from './article-desk.js';
import { Gaps } from './gaps.js';
import { Previews } from './previews.js';
import { Studio } from './studio.js';

const exported = [Studio, Previews, ArticleDesk, Gaps];

/** What a lead changes from the dashboard: the policy, the wording and the articles. */
@Module({ imports: [GraphModule, KnowledgeModule, WorkflowModule], providers: exported, exports: exported })
export class StudioModule {}
