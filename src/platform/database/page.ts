import { MoreThan } from 'typeorm';

/** A request for rows in the order of their `seq` column. */
export interface PageRequest {
  readonly limit: number;
  /** The `next` of the page before. */
  readonly cursor?: string;
}

export interface Page<Item> {
  readonly items: Item[];
  readonly next: string | null;
}

/** The repository's options for a page of the rows that match, oldest first. */
export function paged<Where extends object>(where: Where, { cursor = '0', limit }: PageRequest) {
  return { where: { ...where, seq: MoreThan(cursor) }, order: { seq: 'ASC' }, take: limit + 1 } as const;
}

/** Makes a page of `rows`, which were selected with `limit + 1` to see whether more follow. */
export function pageOf<Row extends { seq: string }>(rows: Row[], { limit }: PageRequest): Page<Row> {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? items.at(-1)!.seq : null };
}
