import { Module } from '@nestjs/common';
import { z } from 'zod';
import { GenericHelpdesk, genericHelpdeskSettings } from './helpdesks/generic/generic-helpdesk.js';
import { HELPDESKS, type Helpdesks } from './helpdesks/helpdesk.js';
import { HttpShop, httpShopSettings } from './shops/http/http-shop.js';
import { SHOP, type Shop } from './shops/shop.js';

export const CONNECTOR_SETTINGS = Symbol('connector settings');
export const connectorSettings = z.object({
  helpdesks: z
    .record(z.string().regex(/^[\w-]+$/), z.discriminatedUnion('kind', [genericHelpdeskSettings]))
    .refine((all) => Object.keys(all).length > 0, 'name at least one helpdesk'),
  shop: z.discriminatedUnion('kind', [httpShopSettings]),
});
type ConnectorSettings = z.output<typeof connectorSettings>;

/** Builds the configured connectors. The rest of Deskhand sees only their ports. */
@Module({
  providers: [
    {
      provide: HELPDESKS,
      inject: [CONNECTOR_SETTINGS],
      useFactory: ({ helpdesks }: ConnectorSettings): Helpdesks =>
        new Map(Object.entries(helpdesks).map(([name, settings]) => [name, new GenericHelpdesk(settings)])),
    },
    {
      provide: SHOP,
      inject: [CONNECTOR_SETTINGS],
      useFactory: ({ shop }: ConnectorSettings): Shop => new HttpShop(shop),
    },
  ],
  exports: [HELPDESKS, SHOP],
})
export class ConnectorsModule {}
