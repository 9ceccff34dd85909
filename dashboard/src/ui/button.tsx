import type { ComponentProps } from 'react';
import { usePreferences } from '../shell/preferences';
import { useKey } from './keys';

interface Props extends Omit<ComponentProps<'button'>, 'onClick'> {
  readonly look?: 'primary' | 'plain' | 'quiet' | 'danger';
  /** The key that presses it. */
  readonly shortcut?: string;
  readonly onPress?: () => void;
}

export function Button({ look = 'plain', shortcut, onPress, children, ...rest }: Props) {
  useKey(shortcut, () => onPress?.(), { enabled: !rest.disabled });
  return (
    <button
      type="button"
      className={`button ${look}`}
      aria-keyshortcuts={shortcut}
      onClick={() => onPress?.()}
      {...rest}
    >
      {children}
      {shortcut && <KeyHint name={shortcut} />}
    </button>
  );
}

export function KeyHint({ name }: { name: string }) {
  return usePreferences()[0].shortcuts ? <kbd aria-hidden>{name.toUpperCase()}</kbd> : null;
}
