import { Eye } from 'lucide-react';
import { useWords } from '../i18n/words';

export function Viewers({ names }: { names: readonly string[] }) {
  const t = useWords();
  if (names.length === 0) return null;
  return (
    <span className="viewers">
      <Eye />
      <span aria-hidden>{names.join(', ')}</span>
      <span className="unseen">{t.list.looking(names.join(', '))}</span>
    </span>
  );
}
