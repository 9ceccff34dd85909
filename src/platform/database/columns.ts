import { Column, type ColumnOptions, type ColumnType } from 'typeorm';
import { jsonb } from '../json.js';

/** What the driver makes of each type. */
interface Values extends Record<'text' | 'uuid' | 'bigint' | 'tsvector', string> {
  smallint: number;
  integer: number;
  real: number;
  'double precision': number;
  boolean: boolean;
  timestamptz: Date;
  jsonb: unknown;
}
type Type = keyof Values | `${keyof Values}[]`;
type Declared = Type | `${Type} | null`;
type ValueOf<D> = D extends `${infer T} | null`
  ? ValueOf<T> | null
  : D extends `${infer T}[]`
    ? readonly ValueOf<T>[]
    : Values[D & keyof Values];

/** Compiles only on a property whose type fits the column's, and admits null where the column does. */
type Fitting<Value> = <Key extends string, Row extends Record<Key, Value>>(
  row: Row,
  key: Key & (unknown extends Value ? unknown : Extract<Value, null> extends Row[Key] ? unknown : never),
) => void;

const storableJson = { to: (value: unknown) => value && JSON.parse(jsonb(value)), from: (value: unknown) => value };

/** A column of an entity, under the property's name in `snake_case`. Defaults and indexes are the migrations' business. */
export function Field<D extends Declared>(declared: D, options: ColumnOptions = {}): Fitting<ValueOf<D>> {
  const [, type, array, nullable] = /^(.+?)(\[\])?( \| null)?$/.exec(declared)!;
  const shape = { type: type as ColumnType, array: Boolean(array), nullable: Boolean(nullable) };
  const transformer = type === 'jsonb' ? storableJson : undefined;
  return (row, key) => {
    const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    Column({ name, ...shape, transformer, ...options })(row, key);
  };
}

/** A column of the primary key. */
export const Key = <D extends Type>(declared: D) => Field(declared, { primary: true });
