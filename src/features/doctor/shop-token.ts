import { randomBytes } from 'node:crypto';
import { ApiClient } from '../../connectors/api-client.js';
import { failure, ok, warning } from '../../connectors/check.js';
import { isSuccess } from '../../connectors/http.js';
import type { Order } from '../../connectors/shops/shop.js';
import { listed } from '../../platform/wording.js';
import { within, type Diagnosis } from './section.js';
import type { ShopProbe } from './shop-probe.js';

const RULE = 'Answer 401 on every endpoint, unless the Authorization header is "Bearer" and shop.token.';

/** Whether a home-made shop keeps its orders from a caller with a wrong token, or with none. */
export async function checkToken(probe: ShopProbe, { id, number }: Order): Promise<Diagnosis[]> {
  const { settings } = probe;
  if (settings.kind !== 'http') return [];
  const path = `/orders/${encodeURIComponent(id)}`;
  const reads = {
    'GET /orders': `/orders?number=${encodeURIComponent(number)}`,
    'GET /orders/{id}': path,
    'GET /orders/{id}/shipments': `${path}/shipments`,
  };
  const callers: Record<string, Record<string, string>> = {
    'a wrong token': { authorization: `Bearer ${randomBytes(16).toString('hex')}` },
    'no token': {},
  };
  const check = async () => {
    const problems: Diagnosis[] = [];
    for (const [caller, headers] of Object.entries(callers)) {
      const api = new ApiClient('the shop', settings.url, { headers: () => headers });
      const [open, odd]: [string[], string[]] = [[], []];
      for (const [name, target] of Object.entries(reads)) {
        const answer = await within(probe.timeout, (signal) => api.send('GET', target, { signal }));
        if (isSuccess(answer)) open.push(name);
        else if (![401, 403].includes(answer.status)) odd.push(`${name} answers ${answer.status}`);
      }
      if (open.length > 0) problems.push(failure(`A caller with ${caller} is let in at ${listed(open)}.`, RULE));
      if (odd.length > 0) problems.push(warning(`With ${caller}, ${listed(odd)}.`, RULE));
    }
    return problems.length > 0 ? problems : [ok('A wrong token is refused, and so is a call with none.')];
  };
  return probe.trying('The call with a wrong token', check, RULE);
}
