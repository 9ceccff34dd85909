import { actionOf } from '../../actions/calls.js';
import { effectOf, typesPaying } from '../../actions/kinds.js';
import type { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import { formatMoney } from '../../orders/money.js';
import type { Effect, Payment } from '../../orders/order-action.js';
import type { Transaction } from '../../platform/database/database.js';
import { inEnglish } from '../../sentences/sentences.js';
import { HELPDESK_WRITES } from '../../tickets/helpdesk-writes.js';

const CAP_LOCK = 0x636170;
/** A return costs nothing until staff have taken the goods in. */
const CAPPED: Effect['pays'][] = ['now', 'credit', 'goods'];

/** The ledger has only the arguments of a shop's own tool. What it pays is in its review, at the place that ends its id. */
const DECLARED = `(select evidence->'actions'->substring(l.id from '\\d+$')::int->'pays' from approvals where id = l.approval_id)`;

/** The ledger's index is by tool and time, so the tools that it has are listed first, by one look-up each. */
const SPENT = `
  with recursive tools as (
    select min(tool) as name from ledger
    union all select (select min(tool) from ledger where tool > name) from tools where name is not null)
  select coalesce(sum(coalesce(paid->>'amount', paid->>'worth')::bigint), 0)::float as amount
  from (select case when tool in (${typesPaying(...CAPPED)}) then args else ${DECLARED} end as paid
        from ledger l
        where tool = any(array(select name from tools where name <> all($2))) and first_sent_at > now() - interval '24 hours'
          and status in ('sent', 'accepted', 'delegated', 'succeeded', 'in_doubt')) each
  where paid->>'currency' = $1`;

/** Refuses money beyond the cap for the last 24 hours. The lock makes two workers count one after the other. */
export async function overDailyCap(
  tx: Transaction,
  entry: LedgerEntry,
  caps: Readonly<Record<string, number>>,
): Promise<{ code: string; detail: string } | undefined> {
  const payment = await paymentOf(tx, entry);
  const cap = payment && caps[payment.currency];
  if (!payment || cap === undefined) return undefined;
  await tx.query('select pg_advisory_xact_lock($1)', [CAP_LOCK]);
  const [spent] = await tx.query<{ amount: number }>(SPENT, [payment.currency, HELPDESK_WRITES]);
  if (spent!.amount + payment.amount <= cap) return undefined;
  const [limit, used] = [cap, spent!.amount].map((amount) => formatMoney(amount, payment.currency));
  return { code: 'daily_cap', detail: inEnglish('over_cap', { limit: limit!, used: used! }) };
}

async function paymentOf(tx: Transaction, entry: LedgerEntry): Promise<Payment | undefined> {
  const action = actionOf(entry);
  if (action?.tool) {
    const [row] = await tx.query<{ pays: Payment | null }>(`select ${DECLARED} as pays from ledger l where id = $1`, [
      entry.id,
    ]);
    return row?.pays ?? undefined;
  }
  const { worth, amount = worth, currency } = action && CAPPED.includes(effectOf(action.type).pays) ? action : {};
  return amount && currency ? { amount, currency } : undefined;
}
