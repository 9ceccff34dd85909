import { Entity } from 'typeorm';
import { Field, Key } from '../../platform/database/columns.js';
import type { Post } from './notifier.js';

/** A digest names so many of its notices, and counts the rest. */
const LISTED = 10;

/** A page of the dashboard, such as `/health`. */
export type Page = `/${string}`;

/** Something that staff should hear of. It leaves Deskhand, so it holds no text of a customer's. */
export interface Notice<Link extends string = Page> {
  /** Such as `review.overdue`. */
  readonly event: string;
  readonly title: string;
  /** Plain text, the most important first: a chat drops the lines that it has no room for. */
  readonly lines: readonly string[];
  readonly link?: Link;
  /** For programs. Keep it to a few hundred bytes if there is a `digest`, else to a few thousand. */
  readonly data?: object;
  /** For an event that comes in crowds: its notices are gathered, and posted as "200 `title`". */
  readonly digest?: { readonly title: string; readonly link?: Link };
}

@Entity('notices')
export class NoticeRow {
  @Key('bigint') readonly seq!: string;
  @Field('text') readonly notifier!: string;
  @Field('text') readonly event!: string;
  /** With whole URLs as its links. */
  @Field('jsonb') readonly content!: Notice<string>;
  @Field('timestamptz') readonly createdAt!: Date;
  @Field('timestamptz') readonly readyAt!: Date;
  @Field('uuid | null') readonly postId!: string | null;
  @Field('timestamptz | null') readonly takenAt!: Date | null;
  @Field('text | null') readonly outcome!: 'delivered' | 'failed' | null;
  @Field('text | null') readonly error!: string | null;
}
export type StoredNotice = Pick<NoticeRow, 'createdAt' | 'content'> & { readonly postId: string };

/** The post for the notices that were taken together, oldest first. */
export function postOf(notices: readonly StoredNotice[]): Post {
  const { postId: id, createdAt: at, content: first } = notices[0]!;
  const all = notices.map(({ content }) => content);
  const common = { id, at, event: first.event, items: all.map(({ data, link }) => ({ ...data, link })) };
  if (all.length === 1 || !first.digest) {
    return { ...common, title: first.title, lines: first.lines.map((text) => ({ text })), link: first.link };
  }
  const listed = all.slice(0, LISTED).map(({ title, lines, link }) => ({ text: lines[0] ?? title, link }));
  const rest = all.length > LISTED ? [{ text: `…and ${all.length - LISTED} more.` }] : [];
  const title = `${all.length} ${first.digest.title}`;
  return { ...common, title, lines: [...listed, ...rest], link: first.digest.link };
}
