import { Search } from 'lucide-react';
import { useRef } from 'react';
import type { paths } from '../api/schema.gen';
import { useWords } from '../i18n/words';
import { LANGUAGES } from '../ui/language-select';
import { KeyHint } from '../ui/button';
import { useKey } from '../ui/keys';
import { Select } from '../ui/select';
import { doneTyping } from '../ui/typing';

export type Filters = Pick<
  NonNullable<paths['/v1/tickets']['get']['parameters']['query']>,
  'search' | 'intent' | 'only' | 'language'
>;

interface Props {
  readonly filters: Filters;
  readonly withKinds: boolean;
  readonly onChange: (filters: Filters) => void;
  /** Opens the first match. False if there is none yet. */
  readonly onEnter: () => boolean;
}

export function FilterBar({ filters, withKinds, onChange, onEnter }: Props) {
  const t = useWords();
  const search = useRef<HTMLInputElement>(null);
  useKey('/', () => search.current?.focus());
  const bind = (name: keyof Filters) => ({
    value: filters[name] ?? '',
    onPick: (value: string) => onChange({ ...filters, [name]: value || undefined }),
  });

  return (
    <search className="filters">
      <div className="search">
        <Search />
        <input
          ref={search}
          aria-label={t.list.searchLabel}
          placeholder={t.list.search}
          autoComplete="off"
          maxLength={200}
          value={filters.search ?? ''}
          onChange={(event) => bind('search').onPick(event.target.value)}
          onKeyDown={({ key, currentTarget, nativeEvent }) => {
            if (nativeEvent.isComposing) return;
            // Whoever has searched, or cleared the search, may be about to type another. So the focus stays.
            if (key === 'Enter') {
              onEnter();
              currentTarget.select();
            } else if (key === 'Escape' && filters.search) bind('search').onPick('');
            else if (key === 'Escape' || (key === 'ArrowDown' && onEnter())) {
              currentTarget.blur();
              doneTyping();
            }
          }}
        />
        <KeyHint name="/" />
      </div>
      <Select aria-label={t.list.intent} none={t.list.intent} options={t.intents} {...bind('intent')} />
      {withKinds && <Select aria-label={t.list.kind} none={t.list.kind} options={t.list.only} {...bind('only')} />}
      <Select aria-label={t.list.language} none={t.list.language} options={LANGUAGES} {...bind('language')} />
    </search>
  );
}
