import { useMutation } from '@tanstack/react-query';
import { api, body, isStatus } from '../api/client';
import { callerQuery, queryClient } from '../api/queries';
import { useWords } from '../i18n/words';
import { useToast } from '../ui/toasts';
import { signOut } from './ending';

export function useSignOut(): () => void {
  const t = useWords().accounts;
  const toast = useToast();
  const { mutate } = useMutation({
    // A session that has already ended is as good as signed out.
    mutationFn: () =>
      body(api.DELETE('/v1/session')).catch((error: unknown) => (isStatus(error, 401) ? null : Promise.reject(error))),
    onMutate: () => void (signOut.isAsked = true),
    onSuccess: () => {
      history.replaceState(null, '', '/');
      queryClient.setQueryData(callerQuery.queryKey, null);
    },
    onError: () => {
      signOut.isAsked = false;
      toast(t.signOutFailed, 'warn');
    },
  });
  return () => mutate();
}
