import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Release } from '../../graph/node.js';
import { Releases } from '../../graph/releases.js';
import { CallError } from '../../harness/result.js';
import { ToolRegistry } from '../../harness/tools/tool-registry.js';
import type { Tool } from '../../harness/tools/tool.js';
import type { Environment } from '../../platform/settings/settings-file.js';
import { SetupError } from '../../platform/setup-error.js';
import type { OwnTool } from './own-tool.js';
import { declaredIn, misfits, type DeclaredTool, type ToolOutline } from './tool-files.js';
import { Toolset } from './toolset.js';

export const OWN_TOOL_SETTINGS = Symbol('own tool settings');

export interface OwnToolSettings {
  readonly environment: Environment;
  /** The settings file's folder. */
  readonly directory: string;
  /** The role that may call them, the pause switch that holds their writes, and for how long a write is tried. */
  readonly role: string;
  readonly channel: string;
  readonly retryFor: number;
  /** The built-in tools that a file may give a fallback. */
  readonly mayFallBack: readonly string[];
}

/** A shop's own tools: those of its plug-ins, and those in each release's `tools/`. */
@Injectable()
export class OwnTools implements OnApplicationShutdown {
  private readonly added: OwnTool[] = [];
  private readonly toolsets = new LRUCache<string, Toolset>({ max: 10, dispose: (toolset) => void toolset.close() });

  constructor(
    private readonly registry: ToolRegistry,
    private readonly releases: Releases,
    @Inject(OWN_TOOL_SETTINGS) private readonly settings: OwnToolSettings,
  ) {
    registry.useToolsets({
      retryFor: settings.retryFor,
      find: async (id, name, signal) => {
        const toolset = await this.toolset(id);
        const file = toolset.declared.get(name)?.file.name;
        if (file && !(await releases.mayRunTool(file, toolset.files[file]!))) {
          throw new CallError('not_configured', `this version of ${file} is neither signed nor this process's own`);
        }
        const tool = await toolset.find(name, signal);
        return tool && this.governed(tool);
      },
      fallbackOf: async (id, name) => (await this.toolset(id)).declared.get(name)?.fallback,
    });
  }

  /** For a plug-in, before any release is checked. Throws a `SetupError` for a name that is wrong or taken. */
  add(...tools: OwnTool[]): void {
    this.registry.register(...tools.map((tool) => this.governed(tool)));
    this.added.push(...tools);
  }

  /** The tool that a name means in a release. `own` is false for a built-in one. */
  outline(name: string, files: Release['files']): (ToolOutline & { own: boolean }) | undefined {
    const tool = this.registry.registered(name);
    if (tool) return { effect: tool.effect, input: tool.input, own: this.added.some((added) => added.name === name) };
    const declared = declaredIn(files).get(name);
    return declared && { ...declared, own: true };
  }

  /** Throws a `SetupError` with each mistake in the release's tool files. It calls nothing and reads no variable. */
  check({ files }: Release): void {
    const problems = [
      ...[...declaredIn(files).values()].flatMap((tool) => this.mistakesIn(tool, files)),
      ...this.added.flatMap((tool) =>
        tool.effect === 'read'
          ? this.unfitFallback(tool, files).map((problem) => `The plug-in tool ${tool.name}: ${problem}`)
          : [],
      ),
    ];
    if (problems.length > 0) throw new SetupError(...problems);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.toolsets.values()].map((toolset) => toolset.close()));
  }

  private mistakesIn(tool: DeclaredTool, files: Release['files']): string[] {
    const { name, file, path, builtIn } = tool;
    const { mayFallBack } = this.settings;
    const namesake = this.registry.registered(name);
    if (builtIn && !mayFallBack.includes(name)) {
      return [file.problem(['kind'], `of the built-in tools, only ${mayFallBack.join(', ')} can have a fallback`)];
    }
    if (namesake && !builtIn) return [file.problem(path, `${name} is the name of a built-in tool or a plug-in's`)];
    return this.unfitFallback({ ...tool, input: namesake?.input ?? tool.input }, files).map((problem) =>
      file.problem([...path, 'fallback', 'tool'], problem),
    );
  }

  private unfitFallback({ name, input, fallback }: ToolOutline & { name: string }, files: Release['files']): string[] {
    if (!fallback?.tool) return [];
    const standIn = this.outline(fallback.tool, files);
    if (!standIn) return [`there is no tool ${fallback.tool} to fall back on`];
    if (standIn.effect !== 'read' || fallback.tool === name) return ['a fallback must be another read tool'];
    return input ? misfits(fallback.tool, standIn, Object.keys(input.shape)) : [];
  }

  private async toolset(id: string): Promise<Toolset> {
    const known = this.toolsets.get(id);
    if (known) return known;
    // A release that is only rehearsed is not stored.
    const release = this.releases.fromFiles.id === id ? this.releases.fromFiles : await this.releases.get(id);
    try {
      this.releases.assertIntact(release);
      if (!this.toolsets.has(id)) this.toolsets.set(id, new Toolset(release.files, this.settings));
    } catch (error) {
      throw error instanceof SetupError ? new CallError('not_configured', error.message) : error;
    }
    return this.toolsets.get(id)!;
  }

  /** What a tool says of roles, rules or channels counts for nothing. */
  private governed(tool: OwnTool): Tool {
    const { role, channel, retryFor } = this.settings;
    if (tool.effect === 'read') return { ...tool, roles: [role] };
    const { effect, name, description, input, output, timeout, idempotencyWindow } = tool;
    const readBack = tool.readBack?.bind(tool);
    const run: typeof tool.run = async (args, key, context) => {
      const answer = await tool.run(args, key, context);
      // With no way to ask again, being taken on is the last that is heard of it.
      return answer.outcome === 'accepted' && !readBack ? { ...answer, outcome: 'done' } : answer;
    };
    const limits = { timeout, idempotencyWindow, retryFor, readBackFor: readBack ? retryFor : 0 };
    return { effect, name, description, input, output, ...limits, roles: [role], channel, readBack, run };
  }
}
