import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { api, body, isStatus } from '../api/client';
import { useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { Button } from '../ui/button';
import { Dialog, fieldOf } from '../ui/dialog';
import { ErrorLine } from '../ui/states';
import { useToast } from '../ui/toasts';

/** Anyone's own password. */
export function Password() {
  const t = useWords().accounts;
  const [asking, setAsking] = useState(false);
  return (
    <section className="card">
      <h2>{t.yours}</h2>
      <div className="setting">
        <span className="muted">{t.changeHint}</span>
        <Button onPress={() => setAsking(true)}>{t.change}</Button>
      </div>
      {asking && <PasswordDialog onClose={() => setAsking(false)} />}
    </section>
  );
}

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const { accounts: t, session } = useWords();
  const { hasPassword } = useCaller();
  const toast = useToast();
  const { mutate, error, isPending } = useMutation({
    mutationFn(form: FormData) {
      const given = { current: fieldOf(form, 'current') || undefined, password: fieldOf(form, 'password') };
      return body(api.POST('/v1/session/password', { body: given }));
    },
    onSuccess: () => (onClose(), toast(t.changed)),
  });
  return (
    <Dialog title={t.change} onClose={onClose} submit={{ label: t.change, busy: isPending, run: mutate }}>
      {hasPassword && (
        <label className="field">
          {t.current}
          <input name="current" type="password" autoComplete="current-password" required />
        </label>
      )}
      <label className="field">
        {t.next}
        <input name="password" type="password" autoComplete="new-password" minLength={12} required />
        <span className="muted small">{session.atLeast}</span>
      </label>
      <ErrorLine
        error={error}
        text={isStatus(error, 403) ? t.wrongCurrent : isStatus(error, 429) ? session.throttled : undefined}
      />
    </Dialog>
  );
}
