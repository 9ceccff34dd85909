import { useQuery } from '@tanstack/react-query';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import type { Role, Schemas } from '../api/client';
import { callerQuery } from '../api/queries';
import { Failed, Loading } from '../ui/states';
import { noteEnding } from './ending';
import { SignIn } from './sign-in';

const Caller = createContext<Schemas['Caller'] | null>(null);

/** Begins the key of all that an account keeps in the tab's storage. */
export const storagePrefixOf = (account: string) => `deskhand/${encodeURIComponent(account)}/`;

function forgetAllBut(account: string): void {
  for (const key of Object.keys(sessionStorage))
    if (!key.startsWith(storagePrefixOf(account))) sessionStorage.removeItem(key);
}

/** A loaded page serves one account. When that goes, the page is loaded anew, so that nothing it has read stays. */
export function SignedIn({ children }: { children: ReactNode }) {
  const caller = useQuery(callerQuery);
  const name = caller.data?.name;
  const [owner, setOwner] = useState(name);
  if (owner === undefined && name !== undefined) setOwner(name);
  const hasGone = owner !== undefined && name !== owner;
  useEffect(() => {
    if (hasGone) {
      noteEnding();
      location.reload();
    } else if (owner !== undefined) forgetAllBut(owner);
  }, [hasGone, owner]);

  if (hasGone) return null;
  if (caller.data) return <Caller value={caller.data}>{children}</Caller>;
  if (caller.data === null) return <SignIn />;
  return <main className="gate">{caller.isError ? <Failed query={caller} /> : <Loading />}</main>;
}

/** The service checks every request itself. This only decides what is offered. */
export function useCaller() {
  const { name, roles, hasPassword } = use(Caller)!;
  return { name, hasPassword, role: roles.at(-1)!, may: (role: string) => roles.includes(role as Role) };
}
