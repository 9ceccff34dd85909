import { Check } from 'lucide-react';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';

const Toast = createContext<(toast: { text: string }) => void>(() => {});

/** One line that confirms what was just done, and is read out by a screen reader. */
export function ToastProvider({ children }: { children: ReactNode }) {
  const [toast, setToast] = useState<{ text: string }>();
  useEffect(() => {
    const timer = setTimeout(() => setToast(undefined), 3000);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <Toast value={setToast}>
      {children}
      <output className="toasts">
        {toast && (
          <span className="toast">
            <Check />
            {toast.text}
          </span>
        )}
      </output>
    </Toast>
  );
}

export function useToast(): (text: string) => void {
  const show = use(Toast);
  return (text) => show({ text });
}
