import { z } from 'zod';
import { apiHelpdeskSettings } from '../../connectors/helpdesks/api-helpdesk.js';
import { bodyOf, headerSecret, httpUrl, notDoneIfUnsent, request, unlessAbsent } from '../../connectors/http.js';
import { CallError } from '../../harness/result.js';
import { keepSecret } from '../../platform/secrets.js';
import { duration } from '../../platform/settings/duration.js';
import type { Core, ReadTool, Shape, Values, WriteTool } from './api.js';
import { pluginConnector } from './plugin-connector.js';
import { checkNode } from './plugin-node.js';
import { pluginTool } from './plugin-tool.js';
import type { LoadedPlugin } from './plugins.js';
import { aShape, shaped } from './shapes.js';

/** Handed over and not imported: a plug-in may be unable to import Deskhand, or have a copy with other classes. */
const HELPERS = {
  z,
  done: (patch) => ({ kind: 'done', patch }),
  failure: (code, message, transient = false) => ({ kind: 'failure', code, message, transient }),
  CallError,
  http: { request, bodyOf, unlessAbsent, notDoneIfUnsent },
  schemas: {
    url: httpUrl,
    secret: headerSecret.overwrite(keepSecret),
    duration,
    apiHelpdesk: apiHelpdeskSettings.shape,
  },
} satisfies Partial<Core>;

/** Runs a set-up function and gathers what it adds. `readOptions` validates the plug-in's options. */
export async function setUp(
  file: string,
  run: (core: Core) => unknown,
  readOptions: (schema: z.ZodType) => unknown,
): Promise<LoadedPlugin> {
  const plugin: LoadedPlugin = { file, tools: [], nodes: [], helpdesks: [], shops: [], notifiers: [] };
  let hasReadOptions = false;
  let isOver = false;
  const add = <T>(list: T[], thing: T) => {
    if (isOver) throw new Error(`${file}: nothing can be added once setUp() has finished`);
    list.push(thing);
  };
  await run({
    ...HELPERS,
    options<Options extends Shape>(shape: Options) {
      hasReadOptions = true;
      return readOptions(z.strictObject(shaped(aShape, shape, 'options()'))) as Values<Options>;
    },
    addTool: ((tool: ReadTool | WriteTool) => {
      add(plugin.tools, pluginTool(tool));
      return tool;
    }) as Core['addTool'],
    addNode(node) {
      checkNode(node);
      add(plugin.nodes, node);
    },
    addHelpdesk: (connector) => add(plugin.helpdesks, pluginConnector('helpdesk', connector, file)),
    addShop: (connector) => add(plugin.shops, pluginConnector('shop', connector, file)),
    addNotifier: (connector) => add(plugin.notifiers, pluginConnector('notifier', connector, file)),
  });
  isOver = true;
  if (!hasReadOptions) readOptions(z.strictObject({}));
  return plugin;
}
