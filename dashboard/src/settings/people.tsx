import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, body, type Schemas } from '../api/client';
import { useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { Button } from '../ui/button';
import { Select } from '../ui/select';
import { Badge, ErrorLine, Failed, Loading } from '../ui/states';
import { AddForm, ConfirmButton, SecretDialog } from './grants';

const named = (name: string) => ({ params: { path: { name } } });

export function People() {
  const words = useWords();
  const t = words.settings;
  const me = useCaller().name;
  const people = useQuery({ queryKey: ['accounts'], queryFn: () => body(api.GET('/v1/accounts')) });
  const [link, setLink] = useState<string>();
  const invite = async (call: Promise<Schemas['Invitation']>) => setLink(location.origin + (await call).path);
  const change = useMutation({
    mutationFn: ({ name, ...to }: Schemas['AccountChangeBody'] & { name: string }) =>
      body(api.PATCH('/v1/accounts/{name}', { ...named(name), body: to })),
  });

  return (
    <section className="card">
      <h2>{t.people}</h2>
      {!people.data && (people.isError ? <Failed query={people} /> : <Loading rows={2} />)}
      <ul>
        {people.data?.items.map(({ name, role, disabled, hasPassword }) => (
          <li key={name} className="setting grant">
            <b className="clip">{name}</b>
            {name === me && <Badge tone="accent">{t.you}</Badge>}
            {name !== me && (disabled || !hasPassword) && (
              <Badge tone={disabled ? 'neutral' : 'warn'}>{disabled ? t.states.disabled : t.states.invited}</Badge>
            )}
            <span className="spacer" />
            {!disabled && (
              <ConfirmButton
                label={t.reset}
                hint={t.resetHint(name)}
                run={() => invite(body(api.POST('/v1/accounts/{name}/reset', named(name))))}
              />
            )}
            {name !== me && (
              <Button look="quiet" onPress={() => change.mutate({ name, disabled: !disabled })}>
                {disabled ? t.enable : t.disable}
              </Button>
            )}
            <Select
              aria-label={`${t.role}: ${name}`}
              options={words.roles}
              value={role}
              disabled={name === me}
              onPick={(value) => change.mutate({ name, role: value })}
            />
          </li>
        ))}
      </ul>
      <ErrorLine error={change.error} />
      <AddForm label={t.add} add={(grant) => invite(body(api.POST('/v1/accounts', { body: grant })))} />
      {link && <SecretDialog title={t.linkTitle} hint={t.linkHint} secret={link} onClose={() => setLink(undefined)} />}
    </section>
  );
}
