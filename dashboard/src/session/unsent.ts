import { useSyncExternalStore } from 'react';
import { storagePrefixOf, useCaller } from './caller';

const listeners = new Set<() => void>();
const subscribe = (listener: () => void) => (listeners.add(listener), () => void listeners.delete(listener));

/**
 * Words that the signed-in account has typed and not sent. They outlive a reload and the end of its session, but not the
 * browser's tab. `change` starts from what is stored, so it may be called after its component has gone.
 */
export function useUnsent<T>(name: string, none: T) {
  const key = `${storagePrefixOf(useCaller().name)}${name}`;
  const parse = (json: string | null) => (json === null ? none : (JSON.parse(json) as T));
  const change = (next: (before: T) => T) => {
    const json = JSON.stringify(next(parse(sessionStorage.getItem(key))));
    if (json === JSON.stringify(none)) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, json);
    for (const listener of listeners) listener();
  };
  return [parse(useSyncExternalStore(subscribe, () => sessionStorage.getItem(key))), change] as const;
}
