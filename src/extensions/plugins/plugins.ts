import { kindNames, type AddedKind } from '../../connectors/added-kind.js';
import type { Helpdesk } from '../../connectors/helpdesks/helpdesk.js';
import { helpdeskSettings } from '../../connectors/helpdesks/kinds.js';
import { notifierSettings } from '../../connectors/notifiers/kinds.js';
import type { Notifier } from '../../connectors/notifiers/notifier.js';
import { shopSettings } from '../../connectors/shops/kinds.js';
import type { Shop } from '../../connectors/shops/shop.js';
import type { OwnTool } from '../tools/own-tool.js';
import type { Node } from './api.js';

export interface AddedKinds {
  readonly helpdesks: AddedKind<Helpdesk>[];
  readonly shops: AddedKind<Shop>[];
  readonly notifiers: AddedKind<Notifier>[];
}

export interface Additions extends AddedKinds {
  readonly tools: OwnTool[];
  readonly nodes: Node[];
}

/** A plug-in that has been set up, and what it adds. */
export interface LoadedPlugin extends Additions {
  readonly file: string;
}
export type Plugins = readonly LoadedPlugin[];

export const BUILT_IN_KINDS = {
  helpdesks: kindNames(helpdeskSettings),
  shops: kindNames(shopSettings),
  notifiers: kindNames(notifierSettings),
};

export const kindsOf = (plugins: Plugins): AddedKinds => ({
  helpdesks: plugins.flatMap((plugin) => plugin.helpdesks),
  shops: plugins.flatMap((plugin) => plugin.shops),
  notifiers: plugins.flatMap((plugin) => plugin.notifiers),
});

/** Such as `the tool fraud_score`: one for each thing that is added, and the same for two that clash. */
export function titlesOf({ tools = [], nodes = [], helpdesks, shops, notifiers }: Names): string[] {
  const all = { tool: tools, 'node kind': nodes, 'helpdesk kind': helpdesks, 'shop kind': shops };
  return Object.entries({ ...all, 'notifier kind': notifiers }).flatMap(([what, things]) =>
    things.map((thing) => `the ${what} ${typeof thing === 'string' ? thing : thing.name}`),
  );
}
type Named = readonly (string | { readonly name: string })[];
type Names = Record<keyof AddedKinds, Named> & Partial<Record<keyof Additions, Named>>;

/** Built-in tools and node kinds are known only to the application, which refuses those clashes itself. */
export function clashesOf(plugins: Plugins): string[] {
  const owners = new Map(titlesOf(BUILT_IN_KINDS).map((title) => [title, 'built in']));
  return plugins.flatMap((plugin) =>
    titlesOf(plugin).flatMap((title) => {
      const owner = owners.get(title);
      if (!owner) owners.set(title, `added by ${plugin.file}`);
      return owner ? [`${plugin.file}: ${title} is already ${owner}`] : [];
    }),
  );
}
