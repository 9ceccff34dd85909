import { useEffect } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { useWords } from '../i18n/words';
import { usePreferences } from '../preferences';
import { useToast } from './toasts';
import { guardTyping, isInDialog, type Shortcut } from './typing';

/**
 * A shortcut for the page. It is off in a dialog and in a field, and while an input method is composing. A key that is
 * held down counts once unless `repeats`, so that leaning on one cannot clear a queue.
 */
export function useKey(key: Shortcut | undefined, run: () => void, { enabled = true, repeats = false } = {}) {
  const [{ shortcuts }] = usePreferences();
  useHotkeys(key ?? '', () => run(), {
    enabled: enabled && key !== undefined && shortcuts,
    preventDefault: true,
    // By the letter that it types, wherever the keyboard has it.
    useKey: true,
    ignoreEventWhen: (event) =>
      event.isComposing || (event.repeat && !repeats) || event.ctrlKey || event.metaKey || event.altKey || isInDialog(),
    ignoreModifiers: true,
  });
}

export function useTypingGuard(): void {
  const [{ shortcuts }] = usePreferences();
  const [{ keysOff }, toast] = [useWords().common, useToast()];
  useEffect(() => guardTyping(shortcuts, () => toast(keysOff, 'warn')), [shortcuts, keysOff, toast]);
}

export const MOD = /Mac|iP/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
