import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, body } from '../api/client';
import { useWords } from '../i18n/words';
import { Badge, Failed, Loading } from '../ui/states';
import { AddForm, ConfirmButton, SecretDialog } from './grants';

export function Tokens() {
  const words = useWords();
  const t = words.settings;
  const tokens = useQuery({ queryKey: ['tokens'], queryFn: () => body(api.GET('/v1/tokens')) });
  const [secret, setSecret] = useState<string>();

  return (
    <section className="card">
      <h2>{t.tokens}</h2>
      {!tokens.data && (tokens.isError ? <Failed query={tokens} /> : <Loading rows={2} />)}
      {tokens.data?.items.length === 0 && <p className="muted">{t.noTokens}</p>}
      <ul>
        {tokens.data?.items.map(({ name, role, revoked, stopped, createdBy }) => (
          <li key={name} className="setting grant">
            <b className="clip">{name}</b>
            <Badge>{revoked ? t.states.revoked : words.roles[role]}</Badge>
            {stopped && !revoked && <Badge tone="warn">{words.accounts.stopped}</Badge>}
            <span className="muted small clip">{words.accounts.madeBy(createdBy)}</span>
            <span className="spacer" />
            {!revoked && (
              <ConfirmButton
                label={t.revoke}
                hint={t.revokeHint(name)}
                run={() => body(api.DELETE('/v1/tokens/{name}', { params: { path: { name } } }))}
              />
            )}
          </li>
        ))}
      </ul>
      <AddForm
        label={t.addToken}
        add={async (grant) => setSecret((await body(api.POST('/v1/tokens', { body: grant }))).token)}
      />
      {secret && (
        <SecretDialog title={t.tokenTitle} hint={t.tokenHint} secret={secret} onClose={() => setSecret(undefined)} />
      )}
    </section>
  );
}
