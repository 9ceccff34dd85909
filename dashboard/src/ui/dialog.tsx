import { useEffect, useId, useRef, type ReactNode } from 'react';
import { useWords } from '../i18n/words';
import { Button } from './button';
import { ErrorLine } from './states';

interface Props {
  readonly title: string;
  readonly hint?: string;
  readonly onClose: () => void;
  /** With none, the dialog only informs. */
  readonly submit?: { label: string; run: (form: FormData) => void; danger?: boolean; busy?: boolean; error?: unknown };
  /** The focus starts on Cancel, for a dialog that may open while someone is still typing. */
  readonly wary?: boolean;
  readonly children?: ReactNode;
}

/** A modal form. Enter submits it, Escape closes it, and the focus goes back to where it was. */
export function Dialog({ title, hint, onClose, submit, wary = false, children }: Props) {
  const t = useWords();
  const [dialog, heading] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    if (!dialog.current!.open) dialog.current!.showModal();
    const first = wary ? 'button' : 'textarea, input:not([type=radio]), :checked:not(option), select, [type=submit]';
    dialog.current!.querySelector<HTMLElement>(first)?.focus();
    return () => opener?.focus();
  }, [dialog, wary]);

  // Escape hides the dialog at once, but its close event comes later, and would undo a press that opens it again.
  return (
    <dialog ref={dialog} onCancel={onClose} onClose={onClose} aria-labelledby={heading}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit?.run(new FormData(event.currentTarget));
        }}
      >
        <h2 id={heading}>{title}</h2>
        {hint && <p className="muted">{hint}</p>}
        {children}
        <ErrorLine error={submit?.error} />
        <div className="dialog-buttons">
          <Button onPress={onClose}>{submit ? t.common.cancel : t.common.close}</Button>
          {submit && (
            <Button type="submit" look={submit.danger ? 'danger' : 'primary'} disabled={submit.busy}>
              {submit.label}
              {!wary && <kbd aria-hidden>↵</kbd>}
            </Button>
          )}
        </div>
      </form>
    </dialog>
  );
}

export const fieldOf = (form: FormData, name: string): string => (form.get(name) as string | null) ?? '';
