import type { ComponentProps } from 'react';

interface Props<Value extends string> extends Omit<ComponentProps<'select'>, 'onChange'> {
  readonly options: Readonly<Record<Value, string>>;
  /** The words for choosing none. */
  readonly none?: string;
  readonly onPick?: (value: Value) => void;
}

export function Select<Value extends string>({ options, none, onPick, ...rest }: Props<Value>) {
  return (
    <select onChange={(event) => onPick?.(event.target.value as Value)} {...rest}>
      {none && <option value="">{none}</option>}
      {Object.entries<string>(options).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
