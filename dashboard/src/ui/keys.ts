import { useHotkeys } from 'react-hotkeys-hook';
import { useWords } from '../i18n/words';
import { usePreferences } from '../shell/preferences';
import { useToast } from './toasts';
import { wasCutOff } from './typing';

/**
 * A shortcut for the page. It is off in a dialog and in a field, and while an input method is composing. A key that is
 * held down counts once unless `repeats`, so that leaning on one cannot clear a queue.
 */
export function useKey(
  keys: string | undefined,
  run: () => void,
  { enabled = true, repeats = false, inFields = false } = {},
) {
  const [{ shortcuts }] = usePreferences();
  const [t, toast] = [useWords(), useToast()];
  useHotkeys(keys ?? '', () => (wasCutOff() ? toast(t.common.cutOff, 'warn') : run()), {
    enabled: enabled && keys !== undefined && (shortcuts || inFields),
    preventDefault: true,
    enableOnFormTags: inFields,
    // By the letter that it types, wherever the keyboard has it.
    useKey: !inFields,
    ignoreEventWhen: (event) =>
      event.isComposing ||
      (event.repeat && !repeats) ||
      (!inFields && (event.ctrlKey || event.metaKey || event.altKey)) ||
      document.querySelector('dialog[open]') !== null,
    ignoreModifiers: !inFields,
  });
}

export const MOD = /Mac|iP/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
