import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { data, empty } from '../../harness/result.js';
import { ToolRegistry } from '../../harness/tools/tool-registry.js';
import { readTool } from '../../harness/tools/tool.js';
import { CustomerMemory, recollections, searchRecollections } from '../../knowledge/customer-memory.js';
import { WORKFLOW_ROLE } from '../../orders/requester.js';
import { describeRecollection, memoryKeyOf, REPLY } from './recollections.js';

const MOST_FOR_A_MODEL = 5;

/** The requester's memory, as a tool. */
@Injectable()
export class MemoryTools {
  readonly recall = readTool({
    effect: 'read',
    name: 'recall_customer',
    description:
      'What was done for the customer before, and the replies they were sent. Those that match `about` come first, then the newest.',
    service: 'the database',
    roles: [WORKFLOW_ROLE],
    input: z.object({ about: z.string().optional(), actionsOnly: z.boolean().optional() }),
    output: recollections,
    trim: (found) => found.slice(0, MOST_FOR_A_MODEL).map(describeRecollection),
    run: async ({ about, actionsOnly }, context) => {
      const customer = memoryKeyOf(context);
      const all = customer ? await this.memory.recall(customer) : [];
      const wanted = all.filter(({ kind }) => !actionsOnly || kind !== REPLY);
      if (wanted.length === 0) return empty('Nothing is remembered of this customer.');
      const matching = about ? searchRecollections(wanted, about).map(({ recollection }) => recollection) : [];
      return data([...new Set([...matching, ...wanted])]);
    },
  });

  constructor(
    private readonly memory: CustomerMemory,
    registry: ToolRegistry,
  ) {
    registry.register(this.recall);
  }
}
