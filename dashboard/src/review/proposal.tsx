import type { Context, Review } from '../api/client';
import { useWords } from '../i18n/words';
import { useSay } from '../sentences/use-say';
import { Notice } from '../ui/states';
import { ActionList } from './action-list';
import type { Change } from './edits';

interface Props {
  readonly review: Review;
  readonly context: Context;
  readonly change: Change;
  readonly hasKept: boolean;
}

/** What stands above a draft: what has changed, the warnings, the actions, and what words were taken to mean. */
export function Proposal({ review, context, change: { replaced, actionsChanged }, hasKept }: Props) {
  const t = useWords().review;
  const say = useSay();
  const note = context.lastReview?.note;
  const warnings = review.warnings.filter((warning) => !(replaced && note && warning.includes(note)));
  return (
    <>
      {replaced && (
        <Notice tone="warn">
          <b>{t.changed}</b> {say(note)} {actionsChanged ? t.otherActions : t.sameActions} {hasKept && t.textKept}
        </Notice>
      )}
      {[...warnings, ...review.quality.findings].map((warning) => (
        <Notice key={warning} tone="warn">
          {say(warning)}
        </Notice>
      ))}
      <ActionList review={review} orders={context.orders} />
      {review.enclosures.length > 0 && (
        <p className="muted">{t.enclosures(review.enclosures.map(({ lead }) => `“${lead} …”`).join(' '))}</p>
      )}
      {review.links.length > 0 && (
        <ul className="links small" aria-label={t.links}>
          {review.links.map(({ words, thing }, index) => (
            <li key={index}>
              <q className="muted" dir="auto">
                {words}
              </q>{' '}
              {t.takenAs} {thing}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
