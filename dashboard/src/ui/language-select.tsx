import { useWords } from '../i18n/words';
import { usePreferences } from '../preferences';
import { Select } from './select';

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
