import { useActionKind } from '../actions/kinds';
import { labelOf, useWords } from '../i18n/words';

/** The words for what a call went to. The look-up before a write goes by the write's name. */
export function useCallName(): (target: string) => string {
  const { reads } = useWords().waits;
  const kindOf = useActionKind();
  return (target) =>
    Object.hasOwn(reads, target) ? labelOf(reads, target) : kindOf(target.replace(/:read_back$/, '')).title;
}
