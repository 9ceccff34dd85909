import { createContext, use, useEffect, useState, type ReactNode } from 'react';

export interface Preferences {
  readonly language: 'en' | 'zh';
  readonly theme: 'system' | 'light' | 'dark';
  /** Single keys can get in the way of a screen reader or of speech input. */
  readonly shortcuts: boolean;
}

const KEY = 'deskhand.preferences';
const Stored = createContext<readonly [Preferences, (change: Partial<Preferences>) => void] | null>(null);

function load(): Preferences {
  const saved = JSON.parse(localStorage.getItem(KEY) ?? '{}') as Partial<Preferences>;
  return { language: navigator.language.startsWith('zh') ? 'zh' : 'en', theme: 'system', shortcuts: true, ...saved };
}

export function PreferencesProvider({ children }: { children: ReactNode }) {
  const [preferences, setPreferences] = useState(load);
  useEffect(() => {
    document.documentElement.lang = preferences.language === 'zh' ? 'zh-CN' : 'en';
    document.documentElement.dataset.theme = preferences.theme;
  }, [preferences]);
  const change = (part: Partial<Preferences>) => {
    localStorage.setItem(KEY, JSON.stringify({ ...preferences, ...part }));
    setPreferences({ ...preferences, ...part });
  };
  return <Stored value={[preferences, change]}>{children}</Stored>;
}

export const usePreferences = () => use(Stored)!;
