import { z } from 'zod';
import type { Line } from '../../../connectors/shops/shop.js';
import { hasHolidays } from '../../../orders/holidays.js';
import { majorAmounts } from '../../../orders/money.js';

const percent = z.number().min(0).max(100);

/** Those that a tag or a tier may set otherwise. */
const variable = {
  returnDays: z.int().min(0),
  lateAfterBusinessDays: z.int().positive().max(60),
  keepUpTo: majorAmounts,
  leadFromMultiple: z.number().min(0),
  returnFee: majorAmounts.optional(),
  restockingPercent: percent.optional(),
  creditBonusPercent: percent.optional(),
  photoAbove: majorAmounts.optional(),
};
const exceptions = z.record(z.string(), z.strictObject(variable).partial()).optional();

export const limitsSchema = z.strictObject({
  ...variable,
  holidays: z.string().refine(hasHolidays, 'expected a country or a part of one, such as DE or US-OR').optional(),
  finalSaleTags: z.array(z.string()).optional(),
  byTier: exceptions,
  byTag: exceptions,
});
export type Limits = z.output<typeof limitsSchema>;

const isAmong = (name: string, names: readonly (string | undefined)[] = []) =>
  names.some((other) => other?.toLowerCase() === name.toLowerCase());

/** The exceptions that apply, in the order in which they are laid on: the tier's, then the tags' as the file has them. */
export function exceptionsFor({ byTier = {}, byTag = {} }: Limits, tier: string | undefined, lines: readonly Line[]) {
  return [
    ...Object.entries(byTier).filter(([name]) => isAmong(name, [tier])),
    ...Object.entries(byTag).filter(([name]) => lines.some(({ tags }) => isAmong(name, tags))),
  ];
}

/** The limits for one customer's lines. An exception's amounts replace those of the same currency only. */
export function limitsFor(limits: Limits, tier?: string, lines: readonly Line[] = []): Limits {
  return exceptionsFor(limits, tier, lines).reduce(
    (laid: Limits, [, more]) => ({
      ...laid,
      ...more,
      keepUpTo: { ...laid.keepUpTo, ...more.keepUpTo },
      returnFee: { ...laid.returnFee, ...more.returnFee },
      photoAbove: { ...laid.photoAbove, ...more.photoAbove },
    }),
    limits,
  );
}

export const isFinalSale = ({ finalSaleTags = [] }: Limits, { tags }: Line): boolean =>
  finalSaleTags.some((tag) => isAmong(tag, tags));
