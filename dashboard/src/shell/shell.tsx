import { useQuery } from '@tanstack/react-query';
import {
  ChartColumn,
  EyeOff,
  HeartPulse,
  Inbox,
  Keyboard,
  List,
  LogOut,
  Pause,
  Settings,
  SlidersHorizontal,
  UserRound,
  WifiOff,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useLive } from '../api/live';
import { actionKindsQuery, countsQuery, pausesQuery } from '../api/queries';
import { LevelBanner } from '../health/level-banner';
import { FailureBanner } from '../health/waits';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import icon from '../icon.svg';
import { useCaller } from '../session/caller';
import { useSignOut } from '../session/sign-out';
import { useKey, useTypingGuard } from '../ui/keys';
import type { Shortcut } from '../ui/typing';
import { Shortcuts } from './shortcuts';

export function Shell({ children }: { children: ReactNode }) {
  const t = useWords();
  const caller = useCaller();
  useLive();
  useTypingGuard();
  // Read from the start, so that the first ticket finds its titles.
  useQuery(actionKindsQuery);
  const counts = useQuery(countsQuery);
  const paused = useQuery(pausesQuery).data?.items ?? [];
  const [helping, setHelping] = useState(false);
  useKey('?', () => setHelping(true));
  const signOut = useSignOut();

  return (
    <div className="shell">
      <a className="skip" href="#main">
        {t.nav.skip}
      </a>
      <nav aria-label={t.nav.label}>
        <p className="brand">
          <img src={icon} alt="" width={22} height={22} />
          Deskhand
        </p>
        <Page to="/queue" shortcut="1" icon={Inbox} label={t.nav.queue} count={counts.data?.queue} />
        <Page to="/handoffs" shortcut="2" icon={UserRound} label={t.nav.handoffs} count={counts.data?.handoffs} />
        <Page to="/tickets" shortcut="3" icon={List} label={t.nav.all} />
        <Page to="/insights" shortcut="4" icon={ChartColumn} label={t.nav.insights} />
        <Page to="/settings" shortcut="5" icon={Settings} label={t.nav.settings} />
        <Page to="/health" shortcut="6" icon={HeartPulse} label={t.nav.health} />
        <Page to="/automation" shortcut="7" icon={Zap} label={t.nav.automation} />
        {caller.may('lead') && <Page to="/improve" shortcut="8" icon={SlidersHorizontal} label={t.improve.page} />}
        <div className="nav-foot">
          <button type="button" className="nav-item" onClick={() => setHelping(true)}>
            <Keyboard />
            <span>{t.nav.keys}</span>
            <kbd aria-hidden>?</kbd>
          </button>
          <button type="button" className="nav-item" onClick={signOut}>
            <LogOut />
            <span>{t.nav.signOut}</span>
          </button>
          <p className="who">
            <b>{caller.name}</b> {t.roles[caller.role]}
          </p>
        </div>
      </nav>
      <main id="main" tabIndex={-1}>
        {counts.isError && (
          <p className="strip bad" role="alert">
            <WifiOff />
            {t.common.reconnecting}
          </p>
        )}
        {paused.length > 0 && (
          <output className="strip warn">
            <Pause />
            <span>
              {paused.map(({ channel }) => t.settings.paused[channel]).join(' ')} {t.settings.pausedHint}
            </span>
          </output>
        )}
        {counts.data?.shadow && (
          <output className="strip warn">
            <EyeOff />
            <span>{t.automation.shadowBanner}</span>
          </output>
        )}
        <FailureBanner />
        <LevelBanner />
        {children}
      </main>
      {helping && <Shortcuts onClose={() => setHelping(false)} />}
    </div>
  );
}

function Page({
  to,
  shortcut,
  icon: Icon,
  label,
  count,
}: {
  to: string;
  shortcut: Shortcut;
  icon: LucideIcon;
  label: string;
  count?: number;
}) {
  const [path, navigate] = useLocation();
  const format = useFormats();
  useKey(shortcut, () => navigate(to));
  return (
    <Link to={to} className="nav-item" aria-current={path.startsWith(to) ? 'page' : undefined}>
      <Icon />
      <span>{label}</span>
      {count ? <span className="count">{format.count(count)}</span> : null}
    </Link>
  );
}
