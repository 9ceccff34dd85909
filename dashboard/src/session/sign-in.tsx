import { useMutation } from '@tanstack/react-query';
import { api, body, isStatus } from '../api/client';
import { useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { fieldOf } from '../ui/dialog';
import { ErrorLine } from '../ui/states';
import { Gate } from './gate';

export const focus = (element: HTMLElement | null) => element?.focus();

export function SignIn() {
  const t = useWords().session;
  const { mutate, error, isPending } = useMutation({
    mutationFn: (form: FormData) =>
      body(api.POST('/v1/session', { body: { name: fieldOf(form, 'name'), password: fieldOf(form, 'password') } })),
  });
  return (
    <Gate title={t.signIn} onSubmit={mutate}>
      <label className="field">
        {t.name}
        <input ref={focus} name="name" autoComplete="username" autoCapitalize="none" required />
      </label>
      <label className="field">
        {t.password}
        <input name="password" type="password" autoComplete="current-password" required />
      </label>
      <ErrorLine error={error} text={isStatus(error, 401) ? t.wrong : isStatus(error, 429) ? t.throttled : undefined} />
      <Button type="submit" look="primary" disabled={isPending}>
        {t.signIn}
      </Button>
      <p className="muted small">{t.noAccount}</p>
    </Gate>
  );
}
