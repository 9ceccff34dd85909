import type { ComponentProps } from 'react';
import { usePreferences } from '../preferences';
import { useKey } from './keys';
import { ifAlone, type Shortcut } from './typing';

interface Props extends Omit<ComponentProps<'button'>, 'onClick'> {
  readonly look?: 'primary' | 'plain' | 'quiet' | 'danger';
  /** The key that presses it. */
  readonly shortcut?: Shortcut;
  /** It asks nothing and cannot be undone, so its key does not count as the first letter of a word. */
  readonly final?: boolean;
  readonly onPress?: () => void;
}

export function Button({ look = 'plain', shortcut, final, onPress, children, ...rest }: Props) {
  const press = () => onPress?.();
  useKey(shortcut, final ? () => ifAlone(press) : press, { enabled: !rest.disabled });
  return (
    <button type="button" className={`button ${look}`} aria-keyshortcuts={shortcut} onClick={press} {...rest}>
      {children}
      {shortcut && <KeyHint name={shortcut} />}
    </button>
  );
}

export function KeyHint({ name }: { name: string }) {
  return usePreferences()[0].shortcuts ? <kbd aria-hidden>{name.toUpperCase()}</kbd> : null;
}
