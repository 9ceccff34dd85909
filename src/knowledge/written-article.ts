import { Entity } from 'typeorm';
import { Field, Key } from '../platform/database/columns.js';
import type { BareSql } from '../platform/database/database.js';
import { splitIntoPassages, type Block, type Passage } from './passage.js';

/** An article that a lead has written. Under the name of a file of the folder, it stands in that file's place. */
@Entity('articles')
export class WrittenArticle {
  @Key('text') readonly name!: string;
  @Field('text') readonly title!: string;
  @Field('text') readonly text!: string;
  /** New at each change. */
  @Field('uuid') readonly version!: string;
  /** For each gap that it has closed, by `gapKey`, the time when it did. */
  @Field('jsonb') readonly answers!: Readonly<Record<string, string>>;
  @Field('text') readonly changedBy!: string;
  @Field('timestamptz') readonly changedAt!: Date;
}

/** SQL for what a question is known by. It is a hash, so that no customer's words outlive their ticket. */
export const gapKey = (question: string) => `md5(lower(rtrim(${question}, '?？.。! ')))`;

/** SQL for whether an article has answered the question since it was asked. */
export const isAnswered = (question: string, askedAt: string) =>
  `exists (select from articles where (articles.answers->>${gapKey(question)})::timestamptz >= ${askedAt})`;

/** Empty while there is no article. */
export async function fingerprintOfWritten(sql: BareSql): Promise<string> {
  const [row] = await sql.query<{ hash: string | null }>(
    `select md5(string_agg(version::text, '' order by name)) as hash from articles`,
  );
  return row?.hash ?? '';
}

/** It is plain text, quoted as it was typed. Only a line that starts with `#` and a space is more: a heading. */
export function passagesOfWritten({ name, title, text }: Pick<WrittenArticle, 'name' | 'title' | 'text'>): Passage[] {
  const blocks = text
    .replace(/\r\n?/g, '\n')
    .split(/^(#{1,6} .*)$/m)
    .flatMap((part, index): Block[] =>
      index % 2 === 1
        ? [{ text: part.replace(/^#+/, '').trim(), depth: 2 }]
        : part.split(/\n\s*\n/).map((paragraph) => ({ text: paragraph.trim() })),
    );
  return splitIntoPassages(name, { title, blocks });
}

/** One article's passages as the text of a written one. */
export function textOf(passages: readonly Passage[]): string {
  const parts = passages.flatMap(({ heading, text }, index) =>
    heading && heading !== passages[index - 1]?.heading ? [`# ${heading}`, text] : [text],
  );
  return parts.join('\n\n');
}
