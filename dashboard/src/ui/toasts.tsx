import { Check, TriangleAlert } from 'lucide-react';
import { createContext, use, useCallback, useEffect, useState, type ReactNode } from 'react';

interface Line {
  readonly text: string;
  readonly tone: keyof typeof SHOWN_MS;
}
const SHOWN_MS = { done: 3000, warn: 10_000 };

const Toast = createContext<(text: string, tone?: Line['tone']) => void>(() => {});

/** One line that says what came of the last command, and is read out by a screen reader. */
export function ToastProvider({ children }: { children: ReactNode }) {
  const [toast, setToast] = useState<Line>();
  const show = useCallback((text: string, tone: Line['tone'] = 'done') => setToast({ text, tone }), []);
  useEffect(() => {
    const timer = setTimeout(() => setToast(undefined), SHOWN_MS[toast?.tone ?? 'done']);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <Toast value={show}>
      {children}
      <output className="toasts">
        {toast && (
          <span className="toast">
            {toast.tone === 'done' ? <Check /> : <TriangleAlert />}
            {toast.text}
          </span>
        )}
      </output>
    </Toast>
  );
}

export const useToast = () => use(Toast);
