import { useMutation, useQuery } from '@tanstack/react-query';
import { api, body, isStatus } from '../api/client';
import { useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { fieldOf } from '../ui/dialog';
import { ErrorLine, Notice } from '../ui/states';
import { wasEnded } from './ending';
import { Gate } from './gate';

export const focus = (element: HTMLElement | null) => element?.focus();

export function SignIn() {
  const { session: t, accounts } = useWords();
  const ending = useQuery({ queryKey: ['ending'], queryFn: () => body(api.GET('/v1/session/ending')) });
  // A cookie that has expired is not sent, so the service knows nothing of it.
  const ended = ending.data?.reason ?? (!ending.isPending && wasEnded() ? 'expired' : undefined);
  const { mutate, error, isPending } = useMutation({
    mutationFn: (form: FormData) =>
      body(api.POST('/v1/session', { body: { name: fieldOf(form, 'name'), password: fieldOf(form, 'password') } })),
  });
  return (
    <Gate title={t.signIn} onSubmit={mutate}>
      {ended && <Notice tone="warn">{accounts.ended[ended]}</Notice>}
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
