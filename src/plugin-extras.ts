import { z } from 'zod';
import type { Core } from './extensions/plugins/api.js';
import { reasonCode } from './extensions/plugins/plugin-node.js';
import { shaped } from './extensions/plugins/shapes.js';
import { customer } from './orders/customer.js';
import { orderRecords } from './orders/order-record.js';
import type { Deskhand } from './plugin.js';
import { conversation } from './tickets/conversation.js';
import { requests } from './tickets/request.js';
import { findings, plainFinding } from './workflow/resolve/finding.js';
import { reading } from './workflow/understand/reading.js';

/** What a plug-in is handed of the support domain. */
export const PLUGIN_EXTRAS: Omit<Deskhand, keyof Core> = {
  fields: {
    conversation,
    reading,
    customer,
    orderNumbers: z.array(z.string()),
    requests,
    records: orderRecords,
    findings,
  } as Deskhand['fields'],
  handOff({ orderId, warnings }, reason, summary) {
    shaped(reasonCode, reason, "a hand-off's reason");
    return plainFinding(reason, { orderId, warnings, handOff: { reason, summary } });
  },
  warn: (finding, warning) => ({ ...finding, warnings: [...finding.warnings, warning] }),
};
