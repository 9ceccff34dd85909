import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import type { CallContext } from '../../platform/call-context.js';
import { Governor } from '../governor.js';
import { HARNESS_SETTINGS, type HarnessSettings } from '../harness-settings.js';
import { data, type Data, type Empty, type Result } from '../result.js';
import { ToolRegistry } from './tool-registry.js';
import type { ReadTool } from './tool.js';
import { validateResult } from './validation.js';

/** Calls read tools. There is no such door for writes: those go through the ledger. */
@Injectable()
export class ToolReader {
  private readonly cache = new LRUCache<string, Data<unknown> | Empty>({ max: 2000 });

  constructor(
    private readonly registry: ToolRegistry,
    private readonly governor: Governor,
    @Inject(HARNESS_SETTINGS) private readonly settings: HarnessSettings,
  ) {}

  /** For code, which knows the tool and so its types. */
  read<Input extends z.ZodObject, Output>(
    tool: ReadTool<Input, Output>,
    args: z.input<Input>,
    context: CallContext,
  ): Promise<Result<Output>> {
    return this.call(tool.name, args, context) as Promise<Result<Output>>;
  }

  /** For a call that a model asked for. */
  call(name: string, input: unknown, context: CallContext): Promise<Result<unknown>> {
    return this.governor.govern({ kind: 'tool', name, input }, context, async (attempt, call) => {
      const prepared = this.registry.prepare('read', { tool: name, args: input }, context.principal);
      if (prepared.kind === 'error') return prepared;
      const { tool, args } = prepared.data;

      const cached = this.cache.get(call.key);
      if (cached) {
        call.figures.cached = true;
        return cached;
      }
      const { service, timeout = this.settings.toolTimeout, retries = this.settings.retries } = tool;
      const result = await attempt({ service, timeout, retries }, async (signal) => {
        const answer = await tool.run(args, { ...context, signal });
        return answer.kind === 'data' ? data(validateResult(tool.output, answer.data, name)) : answer;
      });
      if (tool.cacheFor && result.kind !== 'error') this.cache.set(call.key, result, { ttl: tool.cacheFor });
      return result;
    });
  }
}
