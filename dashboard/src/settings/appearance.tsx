import { useWords } from '../i18n/words';
import { usePreferences } from '../preferences';
import { LanguageSelect } from '../ui/language-select';
import { Select } from '../ui/select';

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
