import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useSyncExternalStore } from 'react';
import { api, body, Problem } from '../api/client';
import { useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { fieldOf } from '../ui/dialog';
import { ErrorLine, Failed, Loading } from '../ui/states';
import { Gate } from './gate';
import { focus } from './sign-in';

function onNewLink(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** Where a one-time link leads. Another link differs only in its fragment, so the browser does not load the page anew. */
export function Welcome() {
  const secret = useSyncExternalStore(onNewLink, () => location.hash.slice(1));
  return <FollowedLink key={secret} secret={secret} />;
}

function FollowedLink({ secret }: { secret: string }) {
  const t = useWords().session;
  const link = useQuery({
    queryKey: ['link', secret],
    queryFn: () => body(api.POST('/v1/session/link', { body: { secret } })),
    staleTime: 'static',
  });
  const { mutate, error, isPending } = useMutation({
    mutationFn: (given: { name?: string; password?: string }) =>
      body(api.POST('/v1/session/redeem', { body: { secret, ...given } })),
    onSuccess: () => location.replace('/queue'),
  });
  const { purpose, account } = link.data ?? {};
  const redeemed = useRef(false);
  useEffect(() => {
    if (purpose === 'sign_in' && !redeemed.current) mutate({});
    redeemed.current = purpose === 'sign_in';
  }, [purpose, mutate]);

  if (link.error instanceof Problem && link.error.status < 500) {
    return (
      <Gate title={t.spent}>
        <p className="muted">{t.spentHint}</p>
        <a className="button primary" href="/queue">
          {t.signIn}
        </a>
      </Gate>
    );
  }
  if (!purpose || purpose === 'sign_in') {
    return (
      <main className="gate">
        {link.isError ? <Failed query={link} /> : error ? <ErrorLine error={error} /> : <Loading />}
      </main>
    );
  }
  return (
    <Gate
      title={account ? t.choose(account) : t.setup}
      onSubmit={(form) => mutate({ name: account ?? fieldOf(form, 'name'), password: fieldOf(form, 'password') })}
    >
      <label className="field">
        {t.name}
        <input
          ref={account ? undefined : focus}
          name="name"
          autoComplete="username"
          autoCapitalize="none"
          required
          defaultValue={account ?? ''}
          readOnly={Boolean(account)}
        />
      </label>
      <label className="field">
        {t.password}
        <input
          ref={account ? focus : undefined}
          name="password"
          type="password"
          autoComplete="new-password"
          minLength={12}
          required
        />
        <span className="muted small">{t.atLeast}</span>
      </label>
      <ErrorLine error={error} />
      <Button type="submit" look="primary" disabled={isPending}>
        {t.go}
      </Button>
    </Gate>
  );
}
