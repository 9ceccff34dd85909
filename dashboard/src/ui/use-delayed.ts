import { useEffect, useState } from 'react';

/** `value`, once it has stayed the same for `delay` milliseconds. Until the first has, `initial`. */
export function useDelayed<T>(value: T, delay: number, initial = value): T {
  const [settled, setSettled] = useState(initial);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}
