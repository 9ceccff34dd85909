import { useMutation, useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import { pausesQuery } from '../api/queries';
import { useFormats } from '../i18n/formats';
import { useTitle, useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { useSignOut } from '../session/sign-out';
import { Button } from '../ui/button';
import { ErrorLine } from '../ui/states';
import { Appearance } from './appearance';
import { Password } from './password';
import { People } from './people';
import { Tokens } from './tokens';

const CHANNELS = ['actions', 'replies'] as const;

export function Settings() {
  const t = useWords();
  const { may, name } = useCaller();
  useTitle(t.nav.settings);
  return (
    <div className="page narrow">
      <header className="page-head">
        <h1>{t.nav.settings}</h1>
        <span className="spacer" />
        <span className="muted clip">{name}</span>
        <Button onPress={useSignOut()}>{t.nav.signOut}</Button>
      </header>
      <PauseSwitches />
      <Appearance />
      <Password />
      {may('admin') && <People />}
      {may('admin') && <Tokens />}
    </div>
  );
}

function PauseSwitches() {
  const t = useWords().settings;
  const format = useFormats();
  const { may } = useCaller();
  const pauses = useQuery(pausesQuery);
  const flip = useMutation({
    mutationFn({ channel, pause }: { channel: (typeof CHANNELS)[number]; pause: boolean }) {
      const options = { params: { path: { channel } } };
      return body(pause ? api.PUT('/v1/pauses/{channel}', options) : api.DELETE('/v1/pauses/{channel}', options));
    },
  });
  return (
    <section className="card">
      <h2>{t.pauses}</h2>
      <p className="muted">{t.pausesHint}</p>
      {CHANNELS.map((channel) => {
        const held = pauses.data?.items.find((pause) => pause.channel === channel);
        return (
          <label key={channel} className="setting">
            <span>
              {t.channels[channel]}
              <span className="muted small">
                {held ? t.pausedBy(held.pausedBy, format.time(held.pausedAt)) : t.channelHints[channel]}
              </span>
            </span>
            <input
              type="checkbox"
              role="switch"
              aria-checked={held !== undefined}
              checked={held !== undefined}
              disabled={!may('lead') || !pauses.data}
              onChange={() => flip.mutate({ channel, pause: !held })}
            />
          </label>
        );
      })}
      <ErrorLine error={flip.error ?? pauses.error} />
    </section>
  );
}
