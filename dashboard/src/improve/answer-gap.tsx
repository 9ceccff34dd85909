import { useMutation } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import { api, body } from '../api/client';
import { useWords } from '../i18n/words';
import { AskFirst } from '../ui/ask-first';
import { Button } from '../ui/button';
import { useToast } from '../ui/toasts';
import { useWriting } from './article-draft';

const FORM = '/improve/articles';

/** Opens an article for the question, with what a colleague replied to it. */
export function AnswerGap({ question }: { question: string }) {
  const { improve: t, common } = useWords();
  const [[, navigate], toast] = [useLocation(), useToast()];
  const [unsaved, change] = useWriting();
  const start = useMutation({
    mutationFn: () => body(api.POST('/v1/articles/start', { body: { question } })),
    onSuccess({ reply }) {
      change(() => ({ title: question, text: reply ?? '', question, reply: reply ?? undefined }));
      navigate(FORM);
    },
    onError: () => toast(common.failed, 'warn'),
  });
  const isBegun = unsaved?.question === question;
  if (unsaved?.text && !isBegun) {
    return <AskFirst label={t.answer} title={t.unsavedTitle} hint={t.unsavedHint(unsaved.title)} run={start.mutate} />;
  }
  return (
    <Button
      aria-label={`${t.answer}: ${question}`}
      disabled={start.isPending}
      onPress={() => (isBegun ? navigate(FORM) : start.mutate())}
    >
      {t.answer}
    </Button>
  );
}
