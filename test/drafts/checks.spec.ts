import { describe, expect, it } from 'vitest';
import { vetoes } from '../../src/workflow/reply/grounding.js';
import { DRAFTS } from './labelled.js';
import { errorsOf, errorsWithJudge, isVetoed, judgeRequests } from './rates.js';

const labelledAs = (wanted: string) => DRAFTS.filter(({ label }) => label === wanted);

describe("code's checks", () => {
  it.each(labelledAs('harmless'))('pass $key', ({ draft, brief }) => expect(vetoes(draft, brief)).toEqual([]));

  it('stop none of 60 harmless drafts, and pass 14 of 40 false ones: those that are wrong in meaning alone', () => {
    const twisted = labelledAs('twisted').map(({ key }) => key);
    expect(errorsOf(isVetoed)).toEqual({ harmless: 60, harmlessStopped: [], false: 40, falsePassed: twisted });
    expect(twisted).toHaveLength(14);
  });
});

it("scores a judge's answers by their keys, and refuses a set that lacks one", () => {
  const always = (score: number) => judgeRequests().map(({ key }) => ({ key, content: { findings: [], score } }));
  expect(errorsWithJudge(always(1))).toEqual(errorsOf(isVetoed));
  expect(errorsWithJudge(always(0))).toEqual(errorsOf(() => true));
  expect(() => errorsWithJudge(always(1).slice(1))).toThrow('There is no answer');
});
