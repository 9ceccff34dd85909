import { useQuery } from '@tanstack/react-query';
import { ArrowLeftRight, Ban, Banknote, CircleDot, MapPin, Truck, Undo2, Wrench, type LucideIcon } from 'lucide-react';
import { actionKindsQuery } from '../api/queries';
import { labelOf, useWords } from '../i18n/words';
import { usePreferences } from '../preferences';

const ICONS: Partial<Record<string, LucideIcon>> = {
  money: Banknote,
  stop: Ban,
  back: Undo2,
  parcel: Truck,
  tool: Wrench,
  swap: ArrowLeftRight,
  pin: MapPin,
};

/** How the service presents a type of action. Any other write, or a type that it does not define, gets plain words. */
export function useActionKind({ load = true } = {}): (type: string) => { title: string; Icon: LucideIcon } {
  const [{ language }] = usePreferences();
  const { helpdeskWrites } = useWords();
  const kinds = useQuery({ ...actionKindsQuery, enabled: load }).data?.items;
  return (type) => {
    const kind = kinds?.find((defined) => defined.type === type);
    return {
      title: kind?.title[language] ?? labelOf(helpdeskWrites, type),
      Icon: (kind && ICONS[kind.icon]) ?? CircleDot,
    };
  };
}
