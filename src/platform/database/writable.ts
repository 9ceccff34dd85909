const DISK_FULL = '53100';
/** The operator's own `temp_file_limit`, which says nothing of the disk. */
const OVER_LIMIT = '53400';

export type WriteObstacle = 'read_only' | 'disk_full';

/**
 * Why the database would refuse a write now. Changing a row can succeed on a full disk, within a page that is there, so
 * this has the server spill some 300 kB to a temporary file. That takes no right and changes nothing. It may spoil `tx`.
 */
export async function writeObstacle(tx: {
  query(statement: string): Promise<unknown[]>;
}): Promise<WriteObstacle | undefined> {
  const readOnly = await tx.query(
    `select where pg_is_in_recovery() or current_setting('default_transaction_read_only')::boolean`,
  );
  if (readOnly.length > 0) return 'read_only';
  await tx.query(`select set_config('work_mem', '64kB', true), set_config('temp_tablespaces', '', true)`);
  try {
    await tx.query('select count(*) from generate_series(1, 20000)');
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === DISK_FULL) return 'disk_full';
    if (code !== OVER_LIMIT) throw error;
  }
  return undefined;
}
