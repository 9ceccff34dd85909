/**
 * Whether someone means to be writing. It starts in a field, or at a letter that is no shortcut, and ends only when they
 * say so. A field that vanishes or loses the focus does not end it, or the rest of the sentence would run as shortcuts.
 */
let typing = false;
/** A key that waits to see whether it is the first letter of a word. */
let lone: ReturnType<typeof setTimeout> | undefined;

const LONE_MS = 300;
const SHORTCUTS = ['a', 'b', 'c', 'd', 'e', 'j', 'k', 'l', 'r', 's', 't', 'u', 'w', 'x', '/', '?'] as const;
const PAGES = ['1', '2', '3', '4', '5', '6', '7', '8'] as const;
export type Shortcut = (typeof SHORTCUTS | typeof PAGES)[number];

const isField = (target: EventTarget | null): target is HTMLInputElement =>
  target instanceof Element && target.matches('textarea, select, input:not([type=radio], [type=checkbox])');

export const isInDialog = (): boolean => document.querySelector('dialog[open]') !== null;

export function doneTyping(): void {
  typing = false;
}

/** Runs `act` unless another character follows at once. */
export function ifAlone(act: () => void): void {
  lone = setTimeout(() => ((lone = undefined), act()), LONE_MS);
}

function isProse({ key, shiftKey, repeat }: KeyboardEvent): boolean {
  if (key.length > 1 || repeat) return false;
  if (lone !== undefined) return true;
  const isCapital = shiftKey && /\p{L}/u.test(key);
  const isShortcut = [...SHORTCUTS, ...PAGES].some((shortcut) => shortcut === key.toLowerCase());
  return key !== ' ' && (isCapital || !isShortcut || isInDialog());
}

/** Stops each key that is meant for a field and lands elsewhere, be it a shortcut or a press on a button. */
export function guardTyping(shortcuts: boolean, onStopped: () => void): () => void {
  function onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    if (event.isComposing) return;
    if (key === 'Escape') return doneTyping();
    if (isField(target)) {
      if (key === 'Tab' || (key === 'Enter' && target.form)) doneTyping();
      return;
    }
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (shortcuts && !isChord && isProse(event)) {
      typing = true;
      clearTimeout(lone);
      lone = undefined;
    }
    const acts = key === 'Enter' || (key.length === 1 && !isChord);
    if (typing ? !acts : !(key === 'Enter' && event.repeat)) return;
    event.preventDefault();
    event.stopPropagation();
    if (typing) onStopped();
  }

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.addEventListener('keydown', onKey, options);
  window.addEventListener('click', ({ target }) => (typing = isField(target)), options);
  for (const name of ['focusin', 'input'])
    window.addEventListener(name, ({ target }) => (typing ||= isField(target)), options);
  return () => listening.abort();
}
