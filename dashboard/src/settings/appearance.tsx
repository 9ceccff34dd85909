import { useWords } from '../i18n/words';
import { usePreferences } from '../shell/preferences';
import { Select } from '../ui/select';

/** Each in its own words, so that it can be found from the other. */
export const LANGUAGES = { en: 'English', zh: '中文' };

export function LanguageSelect() {
  const [{ language }, change] = usePreferences();
  return (
    <Select
      aria-label={useWords().settings.language}
      options={LANGUAGES}
      value={language}
      onPick={(value) => change({ language: value })}
    />
  );
}

export function Appearance() {
  const t = useWords().settings;
  const [{ theme, shortcuts }, change] = usePreferences();
  return (
    <section className="card">
      <h2>{t.appearance}</h2>
      <div className="setting">
        {t.language}
        <LanguageSelect />
      </div>
      <label className="setting">
        {t.theme}
        <Select options={t.themes} value={theme} onPick={(value) => change({ theme: value })} />
      </label>
      <label className="setting">
        {t.shortcuts}
        <input
          type="checkbox"
          role="switch"
          aria-checked={shortcuts}
          checked={shortcuts}
          onChange={() => change({ shortcuts: !shortcuts })}
        />
      </label>
    </section>
  );
}
