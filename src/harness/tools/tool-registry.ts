import { Injectable } from '@nestjs/common';
import type { Principal } from '../../platform/call-context.js';
import { SetupError } from '../../platform/setup-error.js';
import { codedError, data, type CodedError, type Data } from '../result.js';
import type { ReadTool, Tool } from './tool.js';
import { validateArguments } from './validation.js';

type ToolWith<Effect> = Extract<Tool, { effect: Effect }>;

@Injectable()
export class ToolRegistry {
  private readonly tools = new Map<string, Tool>();

  register(...tools: Tool[]): void {
    for (const tool of tools) {
      if (!/^[\w-]{1,64}$/.test(tool.name)) throw new SetupError(`"${tool.name}" is not a valid name for a tool`);
      if (this.tools.has(tool.name)) throw new SetupError(`Two tools are named ${tool.name}`);
      this.tools.set(tool.name, tool);
    }
  }

  /** Those of `names` that a model may be shown: never a write, and only what the principal may use. */
  offered(names: readonly string[], principal: Principal): ReadTool[] {
    return names.flatMap((name) => {
      const tool = this.tools.get(name);
      return tool?.effect === 'read' && mayUse(principal, tool) ? [tool] : [];
    });
  }

  /** The tool and its validated arguments, if the principal may make this call. */
  prepare<Effect extends Tool['effect']>(
    effect: Effect,
    call: { tool: string; args: unknown },
    principal: Principal,
  ): Data<{ tool: ToolWith<Effect>; args: Record<string, unknown> }> | CodedError {
    const tool = this.tools.get(call.tool);
    if (!tool) return codedError('unknown_tool', 'there is no such tool');
    if (tool.effect !== effect) return codedError('forbidden', `${tool.name} is not a ${effect} tool`);
    if (!mayUse(principal, tool)) return codedError('forbidden', `${principal.id} may not use ${tool.name}`);
    const args = validateArguments(tool.input, call.args);
    return args.kind === 'error' ? args : data({ tool: tool as ToolWith<Effect>, args: args.data });
  }
}

const mayUse = (principal: Principal, tool: Tool) => tool.roles.some((role) => principal.roles.includes(role));
