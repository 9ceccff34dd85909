import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openStaged } from '../../src/cli/eval/staged-app.js';
import { evaluateDay } from '../../src/features/eval/day/day.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { tempDir } from '../support/fixtures.js';
import { recordedModel } from '../support/recorded-model.js';

/** The answers name dates. */
const RECORDED_AT = new Date('2027-01-02T12:00:00Z');

it("gets the sample day right on a frontier model's recorded answers", async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: RECORDED_AT });
  onTestFinished(() => void vi.useRealTimers());
  const { models, unanswered } = await recordedModel(path.join(import.meta.dirname, 'answers.jsonl'));
  const settings = JSON.stringify({ models, harness: { breaker: { failures: 1e6 } } });
  const DESKHAND_CONFIG = path.join(tempDir({ 'deskhand.yaml': settings }), 'deskhand.yaml');
  const { results } = await evaluateDay(path.join(PACKAGE_ROOT, 'examples/day'), {
    open: (stage) => openStaged(stage, { DESKHAND_CONFIG }),
    onRow() {},
  });

  // To record more, have a model answer the requests in that file, and add its answers to answers.jsonl.
  const { UNANSWERED } = process.env;
  if (UNANSWERED) fs.writeFileSync(UNANSWERED, unanswered.map((asked) => `${JSON.stringify(asked)}\n`).join(''));
  expect(unanswered.map(({ key }) => key)).toEqual([]);
  expect(results.filter(({ grade }) => grade !== 'right')).toEqual([]);
});
