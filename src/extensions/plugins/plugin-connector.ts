import { z } from 'zod';
import type { AddedKind } from '../../connectors/added-kind.js';
import { apiHelpdeskSettings } from '../../connectors/helpdesks/api-helpdesk.js';
import { SetupError } from '../../platform/setup-error.js';
import { messageOf } from '../../platform/text.js';
import type { Connector } from './api.js';
import { aFunction, aName, aShape, shaped } from './shapes.js';

const declaration = z.strictObject({ kind: aName, settings: aShape, create: aFunction });

const methods = (...names: string[]) => Object.fromEntries(names.map((name) => [name, aFunction]));
const milliseconds = z.union([z.number().min(0), z.literal(Infinity)]);
const filledIn = Object.entries(apiHelpdeskSettings.shape).filter(([, schema]) => !(schema instanceof z.ZodOptional));
const apiSettings = z
  .custom<Record<string, unknown> | undefined>()
  .refine(
    (settings) => filledIn.every(([key]) => settings?.[key] !== undefined),
    'expected the values of schemas.apiHelpdesk',
  );

const PORTS = {
  helpdesk: z.discriminatedUnion('style', [
    z.object({ style: z.literal('events'), ...methods('check', 'receive', 'reply', 'handOff') }),
    z.object({
      style: z.literal('api'),
      settings: apiSettings,
      ...methods('check', 'receive', 'readThread', 'changedSince', 'reply', 'note', 'setStatus', 'handOver'),
    }),
  ]),
  shop: z.object({
    actions: z.array(z.string()),
    idempotencyWindow: milliseconds,
    ...methods('check', 'findOrders', 'getOrder', 'getShipments', 'perform'),
  }),
  notifier: z.object({ gap: z.number().min(0), digestSize: z.int().positive(), ...methods('post', 'inspect') }),
};
export type PortName = keyof typeof PORTS;

/** A plug-in's kind of connector. One that it makes is held against the port before anything uses it. */
export function pluginConnector<Port>(port: PortName, connector: Connector<Port>, file: string): AddedKind<Port> {
  const { kind, settings } = shaped(declaration, connector, `the ${port} kind ${connector?.kind}`);
  return {
    name: kind,
    settings,
    create(values) {
      try {
        const made = connector.create(values);
        shaped<unknown>(PORTS[port], made, `what create() gives is no ${port}`);
        return made;
      } catch (error) {
        throw new SetupError(`${file}: the ${port} kind ${kind}: ${messageOf(error)}`);
      }
    },
  };
}
