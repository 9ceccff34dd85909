import { useMutation } from '@tanstack/react-query';
import { api, body } from '../api/client';
import { callerQuery, queryClient } from '../api/queries';

export function useSignOut(): () => void {
  const { mutate } = useMutation({
    mutationFn: () => body(api.DELETE('/v1/session')),
    onMutate: () => sessionStorage.clear(),
    onSuccess: () => {
      history.replaceState(null, '', '/');
      queryClient.setQueryData(callerQuery.queryKey, null);
    },
  });
  return () => mutate();
}
