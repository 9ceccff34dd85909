import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '../api/client';
import { useUnsent } from '../session/unsent';
import { useDelayed } from '../ui/use-delayed';

export type Studio = Schemas['Studio'];
export type Edit = Schemas['StudioEdit'];
export type Mistake = Schemas['StudioCheck']['mistakes'][number];

const QUIET_MS = 400;
const NONE: { basedOn?: string; edit: Edit } = { edit: {} };

export const isSame = (one: unknown, other: unknown) => canonical(one) === canonical(other);
const canonical = (value: unknown) =>
  JSON.stringify(value ?? null, (_, part: unknown) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/** The record with one entry set, or with `undefined` left out. */
export function withEntry<Value>(record: Record<string, Value> | undefined, key: string, value: Value | undefined) {
  const entries = Object.entries({ ...record, [key]: value });
  return Object.fromEntries(entries.filter((entry): entry is [string, Value] => entry[1] !== undefined));
}

/** Nothing, for an empty list or record. */
export const unlessEmpty = <Part extends object>(part: Part) => (Object.keys(part).length > 0 ? part : undefined);

/** What the lead has changed and not yet published. It is kept in the tab, and checked when the typing stops. */
export function useDraft(studio: Studio) {
  const [{ basedOn = studio.version, edit }, store] = useUnsent('improve', NONE);
  const json = JSON.stringify(edit);
  const settled = useDelayed(json, QUIET_MS);
  const check = useQuery({
    queryKey: ['studio-check', studio.version, settled],
    queryFn: () => body(api.POST('/v1/studio/check', { body: { edit: JSON.parse(settled) as Edit } })),
    enabled: settled !== '{}',
    placeholderData: keepPreviousData,
    staleTime: 'static',
  });
  const isEmpty = json === '{}';
  const checked = isEmpty ? undefined : check.data;
  const mistakes = checked?.mistakes ?? [];
  return {
    studio,
    edit,
    basedOn,
    isEmpty,
    checked,
    checkError: isEmpty ? null : check.error,
    /** Another release has come into force since the first change was made. */
    isOvertaken: basedOn !== studio.version,
    isSound: isEmpty || (settled === json && check.isSuccess && !check.isPlaceholderData && mistakes.length === 0),
    mistakesAt: (...fields: string[]) => mistakes.filter(({ field }) => fields.includes(field)),
    change: (part: Edit) =>
      store((before) => {
        const next = { ...before.edit, ...part };
        return JSON.stringify(next) === '{}' ? NONE : { basedOn: before.basedOn ?? studio.version, edit: next };
      }),
    carryOver: () => store((before) => ({ ...before, basedOn: studio.version })),
    discard: () => store(() => NONE),
  };
}
export type Draft = ReturnType<typeof useDraft>;
