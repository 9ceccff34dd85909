import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, body, type Role, type Schemas } from '../api/client';
import { useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/select';
import { Badge, Failed, Loading } from '../ui/states';
import { AddForm, ConfirmButton, SecretDialog } from './grants';

const named = (name: string) => ({ params: { path: { name } } });
const change = (name: string, to: Schemas['AccountChangeBody']) =>
  body(api.PATCH('/v1/accounts/{name}', { ...named(name), body: to }));

export function People() {
  const words = useWords();
  const t = words.settings;
  const me = useCaller().name;
  const people = useQuery({ queryKey: ['accounts'], queryFn: () => body(api.GET('/v1/accounts')) });
  const [link, setLink] = useState<string>();
  const invite = async (call: Promise<Schemas['Invitation']>) => {
    const { url, path } = await call;
    setLink(url ?? location.origin + path);
  };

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
            {!disabled && name !== me && (
              <ConfirmButton
                label={t.reset}
                hint={t.resetHint(name)}
                run={() => invite(body(api.POST('/v1/accounts/{name}/reset', named(name))))}
              />
            )}
            {name !== me && (
              <ConfirmButton
                label={disabled ? t.enable : t.disable}
                hint={disabled ? words.accounts.enableHint(name) : words.accounts.disableHint(name)}
                run={() => change(name, { disabled: !disabled })}
              />
            )}
            <RoleSelect name={name} role={role} disabled={name === me} />
          </li>
        ))}
      </ul>
      <AddForm label={t.add} add={(grant) => invite(body(api.POST('/v1/accounts', { body: grant })))} />
      {link && <SecretDialog title={t.linkTitle} hint={t.linkHint} secret={link} onClose={() => setLink(undefined)} />}
    </section>
  );
}

/** It shows the role that holds, until the change is confirmed. */
function RoleSelect({ name, role, disabled }: { name: string; role: Role; disabled: boolean }) {
  const { accounts: t, roles, settings } = useWords();
  const [picked, setPicked] = useState<Role>();
  const { mutate, error, isPending, reset } = useMutation({
    mutationFn: (to: Role) => change(name, { role: to }),
    onSuccess: () => setPicked(undefined),
  });
  return (
    <>
      <Select<Role>
        aria-label={`${settings.role}: ${name}`}
        options={roles}
        value={role}
        disabled={disabled}
        onPick={setPicked}
      />
      {picked && (
        <Dialog
          title={t.changeRole}
          hint={t.roleHint(name, roles[role], roles[picked])}
          onClose={() => (reset(), setPicked(undefined))}
          submit={{ label: t.changeRole, busy: isPending, error, run: () => mutate(picked) }}
        />
      )}
    </>
  );
}
