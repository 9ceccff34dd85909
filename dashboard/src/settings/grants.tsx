import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Role } from '../api/client';
import { useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { Dialog, fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';
import { ErrorLine } from '../ui/states';

/** The form that adds a person or a token. */
export function AddForm({
  label,
  add,
}: {
  label: string;
  add: (grant: { name: string; role: Role }) => Promise<void>;
}) {
  const t = useWords();
  const { mutate, error, isPending } = useMutation({ mutationFn: add });
  return (
    <>
      <form
        className="add"
        aria-label={label}
        onSubmit={(event) => {
          event.preventDefault();
          const form = event.currentTarget;
          const fields = new FormData(form);
          mutate(
            { name: fieldOf(fields, 'name'), role: fieldOf(fields, 'role') as Role },
            { onSuccess: () => form.reset() },
          );
        }}
      >
        <input name="name" aria-label={t.session.name} placeholder={t.session.name} required autoComplete="off" />
        <Select name="role" aria-label={t.settings.role} options={t.roles} defaultValue="reviewer" />
        <Button type="submit" disabled={isPending}>
          {label}
        </Button>
      </form>
      <ErrorLine error={error} />
    </>
  );
}

/** A button for what cannot be undone. */
export function ConfirmButton({ label, hint, run }: { label: string; hint: string; run: () => Promise<unknown> }) {
  const [asking, setAsking] = useState(false);
  const { mutate, error, isPending } = useMutation({ mutationFn: run, onSuccess: () => setAsking(false) });
  return (
    <>
      <Button look="quiet" onPress={() => setAsking(true)}>
        {label}
      </Button>
      {asking && (
        <Dialog
          title={label}
          hint={hint}
          onClose={() => setAsking(false)}
          submit={{ label, danger: true, busy: isPending, error, run: () => mutate() }}
        />
      )}
    </>
  );
}

/** Shows a secret, once. */
export function SecretDialog({
  title,
  hint,
  secret,
  onClose,
}: {
  title: string;
  hint: string;
  secret: string;
  onClose: () => void;
}) {
  const t = useWords().common;
  const [copied, setCopied] = useState(false);
  return (
    <Dialog title={title} hint={hint} onClose={onClose}>
      <div className="add">
        <input readOnly value={secret} aria-label={title} onFocus={(event) => event.target.select()} />
        {/* Browsers give a page the clipboard only over HTTPS and on loopback. The field is selected in any case. */}
        {isSecureContext && (
          <Button onPress={() => void navigator.clipboard.writeText(secret).then(() => setCopied(true))}>
            {copied ? t.copied : t.copy}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
