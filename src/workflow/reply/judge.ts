import { z } from 'zod';
import { clip } from '../../platform/text.js';
import { promptInput } from './brief.js';
import type { Brief } from './brief.js';
import type { Draft, Quality } from './draft.js';
import { filledFrom } from './written.js';

const MOST_FINDINGS = 6;
/** The most that a draft scores with a false claim or a request passed over, whatever figure the judge gives. */
const FAULTY = 0.5;

/** The descriptions are for a shop whose own prompt does not name a field. */
export const verdict = filledFrom(
  { unsupported: [], unanswered: [], misfit: null, english: null },
  z.strictObject({
    unsupported: z.array(z.string()).describe('Claims that the facts contradict or do not support.'),
    unanswered: z.array(z.string()).describe('What was asked, and is neither answered nor left to a colleague.'),
    misfit: z.string().nullable().describe('How the statements misread the customer. Null if they do not.'),
    findings: z.array(z.string()),
    english: z.string().nullable().describe('The draft in English, if translate is true.'),
    score: z.number().min(0).max(1),
  }),
);

export function judgeInput(brief: Brief, draft: Pick<Draft, 'text' | 'facts' | 'unanswered'>, room: number): string {
  const workings = (draft.facts ?? []).filter(({ name }) => name === 'working');
  const more = {
    statements: brief.statements.map(({ text }) => text),
    mustSay: brief.statements.filter(({ background }) => !background).map(({ text }) => text),
    workings: workings.map(({ source, value }) => `${source} = ${value}`),
    draft: draft.text,
  };
  return promptInput({ ...brief, passedOn: [...brief.passedOn, ...(draft.unanswered ?? [])] }, more, room);
}

export function qualityOf({ unsupported, unanswered, misfit, findings, english, score }: z.output<typeof verdict>) {
  const faults = [...unsupported, ...unanswered];
  return {
    score: faults.length > 0 ? Math.min(score, FAULTY) : score,
    findings: [...faults, ...findings].slice(0, MOST_FINDINGS).map((finding) => clip(finding, 300)),
    judged: true,
    misfit: misfit?.trim() ? clip(misfit, 500) : undefined,
    english: english?.trim() ? clip(english, 8000) : undefined,
  } satisfies Quality;
}
