import { expect, it } from 'vitest';
import type { Dossier } from '../../workflow/review/dossier.js';
import { outcomeOf } from './outcome.js';

function isUnattended(warnings: string[], text = 'Where is order 1001?') {
  const review: Dossier = {
    actions: [],
    handOff: null,
    asks: false,
    rules: ['where'],
    warnings,
    degraded: [],
    orders: [],
    countsOn: [],
    draft: 'It is on its way.',
    draftedBy: 'template',
    quality: { score: 1, findings: [] },
    facts: [],
    language: 'en',
    orderNumbers: [],
    messageIds: [],
  };
  const result = {
    language: 'en',
    intents: ['logistics'] as const,
    orderNumbers: [],
    review,
    handOff: null,
    gaps: [],
    events: [],
  };
  const outcome = outcomeOf({ text, requester: { verified: true } }, result, () => undefined);
  return outcome.status !== 'failed' && outcome.unattended;
}

it('counts as needing no person only what auto-send could take', () => {
  expect(isUnattended([])).toBe(true);
  expect(isUnattended(['The model has translated the message, and each sentence of the draft.'])).toBe(false);
  expect(isUnattended([], 'Where is it? '.repeat(2000))).toBe(false);
});
