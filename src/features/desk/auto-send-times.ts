import type { Sql } from '../../platform/database/database.js';

/** By review id: when each of these reviews goes out by itself, if it is pending and waits for that. */
export async function autoSendTimes(sql: Sql, reviewIds: readonly string[]): Promise<Map<string, Date>> {
  const rows = await sql.query<{ id: string; dueAt: Date }>(
    `select id, due_at from auto_replies join approvals on id = approval_id where id = any($1) and status = 'pending'`,
    [reviewIds],
  );
  return new Map(rows.map(({ id, dueAt }) => [id, dueAt]));
}
