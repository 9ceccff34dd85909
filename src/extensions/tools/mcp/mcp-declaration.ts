import { z } from 'zod';
import { httpUrl } from '../../../connectors/http.js';
import { TOOL_NAME } from '../../../harness/tools/tool.js';
import { requestHeaders, toolOptions } from '../declaration.js';
import { commandLine, programEnvironment } from '../program.js';

const allowedTool = toolOptions.extend({
  /** The server's name for it, where that is not ours. */
  tool: z.string().min(1).optional(),
  /** For a write: the server's argument that takes the idempotency key. */
  keyArgument: z.string().min(1).optional(),
  /** For a write: what an answer with `isError` is taken to mean. */
  onError: z.enum(['unknown', 'declined']).default('unknown'),
});
export type AllowedTool = z.output<typeof allowedTool>;

/** An MCP server, and those of its tools that may be called. */
export const mcpDeclaration = z
  .strictObject({
    kind: z.literal('mcp'),
    command: commandLine.optional(),
    env: programEnvironment.optional(),
    url: httpUrl.optional(),
    headers: requestHeaders.optional(),
    tools: z.record(
      z.string(),
      z.preprocess((options) => options ?? {}, allowedTool),
    ),
  })
  .superRefine(({ command, env, url, headers, tools }, context) => {
    const refuse = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', message, path });
    if (!command === !url) refuse('give either command or url');
    if (env && !command) refuse('goes only with command', 'env');
    if (headers && !url) refuse('goes only with url', 'headers');
    if (Object.keys(tools).length === 0) refuse('must name at least one tool', 'tools');
    for (const [name, { effect, keyArgument }] of Object.entries(tools)) {
      if (!TOOL_NAME.test(name)) {
        refuse('a name has up to 64 letters, digits, _ and -; give the name on the server as `tool`', 'tools', name);
      }
      if (keyArgument && effect === 'read') refuse('only a write has a key', 'tools', name, 'keyArgument');
    }
  });
export type McpDeclaration = z.output<typeof mcpDeclaration>;
