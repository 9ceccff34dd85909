import type { Release } from '../../graph/node.js';
import { CallError } from '../../harness/result.js';
import type { CallContext } from '../../platform/call-context.js';
import { digest } from '../../platform/json.js';
import type { Environment } from '../../platform/settings/settings-file.js';
import type { YamlFile } from '../../platform/settings/yaml-file.js';
import { messageOf } from '../../platform/text.js';
import { sourceOf, toolDeclaration } from './kinds.js';
import type { OwnTool, ToolSource } from './own-tool.js';
import { declaredIn, nameOf } from './tool-files.js';
import { Variables } from './variables.js';

/** The tools of one release. A file's variables are read, and its source is made, when one of its tools is first used. */
export class Toolset {
  readonly declared;
  private readonly opened = new Map<YamlFile, { source?: ToolSource; variables: Variables }>();
  private closed = false;

  constructor(
    readonly files: Release['files'],
    private readonly host: { readonly environment: Environment; readonly directory: string },
  ) {
    this.declared = declaredIn(files);
  }

  async find(name: string, signal: AbortSignal): Promise<OwnTool | undefined> {
    const file = this.declared.get(name)?.file;
    if (!file) return undefined;
    const { source, variables } = this.open(file);
    const tool = source && (await source.tool(name, signal).catch(rethrowConcealed(variables)));
    if (!tool) return undefined;
    const discreet = (context: CallContext): CallContext => ({
      ...context,
      record: (entry) => context.record(variables.conceal(entry)),
    });
    if (tool.effect === 'write') {
      return {
        ...tool,
        run: (args, key, context) => concealed(variables, () => tool.run(args, key, discreet(context))),
      };
    }
    // Each version of a file has its own breaker, so that a canary's wrong URL does not suspend the current release.
    const service = `${tool.service}@${digest(file.content).slice(0, 6)}`;
    const run: typeof tool.run = (args, context) => concealed(variables, () => tool.run(args, discreet(context)));
    return { ...tool, service, run };
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled([...this.opened.values()].map(async ({ source }) => source?.close()));
  }

  private open(file: YamlFile) {
    if (this.closed) throw new CallError('unavailable', 'the tools of this release are being closed');
    if (!this.opened.has(file)) {
      const variables = new Variables(file, this.host.environment);
      const filled = toolDeclaration.safeParse(variables.content);
      if (!filled.success) {
        const { path } = filled.error.issues[0]!;
        throw new CallError('not_configured', file.problem(path, 'this is not valid with its variables filled in'));
      }
      const source = sourceOf(filled.data, { name: nameOf(file), directory: this.host.directory });
      this.opened.set(file, { source, variables });
    }
    return this.opened.get(file)!;
  }
}

const concealed = <T>(variables: Variables, call: () => Promise<T>): Promise<T> =>
  call().then((answer) => variables.conceal(answer), rethrowConcealed(variables));

const rethrowConcealed = (variables: Variables) => (error: unknown) => {
  if (!(error instanceof CallError)) throw new Error(variables.conceal(messageOf(error)));
  throw new CallError(error.code, variables.conceal(error.message), error.retryAfter);
};
