import type { Principal } from '../../platform/call-context.js';
import type { Sql } from '../../platform/database/database.js';

const HIDDEN = '••••••••';

/**
 * A view of these tickets as `reader` may see it. Whoever has a one-time code can pass for the customer, so it is shown
 * only to those who approve the reply that gives it.
 */
export async function withCodesHidden<View>(
  sql: Sql,
  view: View,
  ticketIds: readonly string[],
  reader: Principal,
): Promise<View> {
  if (reader.roles.includes('reviewer')) return view;
  const rows = await sql.query<{ code: string }>(
    `select evidence->>'code' as code from approvals where subject = any($1) and evidence->>'code' ~ '^[0-9]+$'`,
    [ticketIds],
  );
  if (rows.length === 0) return view;
  const codes = new RegExp(rows.map(({ code }) => code.split('').join(' ?')).join('|'), 'g');
  const hide = (_key: string, value: unknown) => (typeof value === 'string' ? value.replace(codes, HIDDEN) : value);
  return JSON.parse(JSON.stringify(view), hide) as View;
}
