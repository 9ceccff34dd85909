import { useEffect } from 'react';
import { usePreferences } from '../preferences';
import { en } from './en';
import { zh } from './zh';

export const useWords = () => ({ en, zh })[usePreferences()[0].language];

/** The words for a code. A shop's own policy can bring codes that we have none for. */
export const labelOf = (labels: Readonly<Record<string, string>>, code: string): string =>
  Object.hasOwn(labels, code) ? labels[code]! : code.replace(/[_-]/g, ' ');

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Deskhand`;
  }, [title]);
}
