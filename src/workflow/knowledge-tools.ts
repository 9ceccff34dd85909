import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { data, empty } from '../harness/result.js';
import { ToolRegistry } from '../harness/tools/tool-registry.js';
import { readTool } from '../harness/tools/tool.js';
import { KnowledgeBase } from '../knowledge/knowledge-base.js';
import { hit } from '../knowledge/passage-index.js';
import { passage } from '../knowledge/passage.js';
import { WORKFLOW_ROLE } from '../orders/requester.js';
import { clip } from '../platform/text.js';

const HITS = 4;
const EXCERPT = 300;

const reading = { effect: 'read', service: 'the articles', roles: [WORKFLOW_ROLE] } as const;

/** The help articles, as tools. */
@Injectable()
export class KnowledgeTools {
  readonly search = readTool({
    ...reading,
    name: 'search_articles',
    description:
      "Searches the shop's help articles by key words. Gives the best passages, each with its id and its start.",
    input: z.object({ query: z.string().min(1) }),
    output: z.array(hit),
    trim: (hits) => hits.map(({ id, title, heading, text }) => ({ id, title, heading, text: clip(text, EXCERPT) })),
    run: async ({ query }, context) => {
      const hits = await this.knowledge.search(query, HITS, context);
      return hits.length > 0 ? data(hits) : empty(`No article has the words "${clip(query, 80)}".`);
    },
  });

  readonly read = readTool({
    ...reading,
    name: 'read_passage',
    description: 'The whole text of a passage that a search has found.',
    input: z.object({ id: z.string() }),
    output: passage,
    run: ({ id }) => {
      const found = this.knowledge.get(id);
      return Promise.resolve(found ? data(found) : empty('No passage has that id.'));
    },
  });

  constructor(
    private readonly knowledge: KnowledgeBase,
    registry: ToolRegistry,
  ) {
    registry.register(this.search, this.read);
  }
}
