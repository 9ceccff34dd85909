import { useQuery } from '@tanstack/react-query';
import { createContext, use, type ReactNode } from 'react';
import type { Role, Schemas } from '../api/client';
import { callerQuery } from '../api/queries';
import { Failed, Loading } from '../ui/states';
import { SignIn } from './sign-in';

const Caller = createContext<Schemas['Caller'] | null>(null);

export function SignedIn({ children }: { children: ReactNode }) {
  const caller = useQuery(callerQuery);
  if (caller.data) return <Caller value={caller.data}>{children}</Caller>;
  if (caller.data === null) return <SignIn />;
  return <main className="gate">{caller.isError ? <Failed query={caller} /> : <Loading />}</main>;
}

/** The service checks every request itself. This only decides what is offered. */
export function useCaller() {
  const { name, roles } = use(Caller)!;
  return { name, role: roles.at(-1)!, may: (role: string) => roles.includes(role as Role) };
}
