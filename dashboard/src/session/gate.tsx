import type { ReactNode } from 'react';
import icon from '../icon.svg';
import { useTitle } from '../i18n/words';
import { LanguageSelect } from '../ui/language-select';

/** The frame of the pages before a sign-in. */
export function Gate({
  title,
  onSubmit,
  children,
}: {
  title: string;
  onSubmit?: (form: FormData) => void;
  children: ReactNode;
}) {
  useTitle(title);
  return (
    <main className="gate">
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.(new FormData(event.currentTarget));
        }}
      >
        <img src={icon} alt="Deskhand" width={36} height={36} />
        <h1>{title}</h1>
        {children}
      </form>
      <LanguageSelect />
    </main>
  );
}
