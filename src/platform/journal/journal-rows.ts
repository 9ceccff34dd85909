import { Entity } from 'typeorm';
import { Field, Key } from '../database/columns.js';
import type { Layer, Metadata } from './journal-event.js';

/** Append-only. */
@Entity('journal')
export class EventRow {
  @Key('text') readonly traceId!: string;
  /** Unique, but given out before the commit: a lower one can appear later. */
  @Key('bigint') readonly seq!: string;
  @Field('uuid | null') readonly runId!: string | null;
  @Field('timestamptz') readonly at!: Date;
  @Field('text') readonly layer!: Layer;
  @Field('text') readonly name!: string;
  @Field('jsonb') readonly data!: Metadata;
}

/** The part of an event that can be erased. */
@Entity('payloads')
export class PayloadRow {
  @Key('uuid') readonly id!: string;
  @Field('text') readonly traceId!: string;
  @Field('uuid | null') readonly runId!: string | null;
  @Field('text') readonly key!: string;
  @Field('jsonb') readonly body!: unknown;
  @Field('text | null') readonly cause!: string | null;
}

/** Only the functions `erase_payloads` and `append_journal` touch it, to drop the payloads that come late. */
@Entity('erased_traces')
export class ErasedTrace {
  @Key('text') readonly traceId!: string;
  @Field('timestamptz') readonly at!: Date;
}
