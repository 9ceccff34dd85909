import { useQuery } from '@tanstack/react-query';
import { api, at, body, isStatus, type Review } from '../api/client';
import { queryClient } from '../api/queries';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { Notice } from '../ui/states';

const AGAIN_MS = 1000;

export const hold = ({ id }: Review) => body(api.POST('/v1/reviews/{id}/hold', at(id)));

/** Says when a reply will go out by itself. While someone is `working` on it, asks for a hold until it no longer waits. */
export function AutoSendNotice({ review, time, working }: { review: Review; time: string; working: boolean }) {
  const t = useWords().review;
  const format = useFormats();
  const decides = useCaller().may('reviewer');
  const { error } = useQuery({
    queryKey: ['hold', review.id],
    queryFn: () =>
      hold(review).finally(() => void queryClient.invalidateQueries({ queryKey: ['ticket', review.ticketId] })),
    enabled: decides && working,
    retry: false,
    refetchInterval: AGAIN_MS,
  });
  const failed = working && error !== null && !isStatus(error, 409);
  return (
    <Notice tone={failed ? 'bad' : 'warn'}>
      <b>{t.autoSends(format.moment(time))}</b> {failed ? t.notHeld : decides && t.holdHint}
    </Notice>
  );
}
