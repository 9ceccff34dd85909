import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, it } from 'vitest';
import { errorsOf, errorsWithJudge, isVetoed, judgeRequests } from './rates.js';

const DIR = process.env.JUDGE_DIR ?? path.join(os.tmpdir(), 'deskhand-judge');
const [REQUESTS, ANSWERS] = [path.join(DIR, 'requests.jsonl'), path.join(DIR, 'answers.jsonl')];

it(`writes the judge's requests to ${REQUESTS}`, () => {
  const lines = judgeRequests().map((request) => `${JSON.stringify(request)}\n`);
  fs.mkdirSync(DIR, { recursive: true });
  fs.writeFileSync(REQUESTS, lines.join(''));
  expect(lines).not.toEqual([]);
});

it.runIf(fs.existsSync(ANSWERS))(`scores the rows {key, content} of ${ANSWERS}`, () => {
  const rows = fs.readFileSync(ANSWERS, 'utf8').trim().split('\n');
  const [code, withJudge] = [errorsOf(isVetoed), errorsWithJudge(rows.map((row) => JSON.parse(row)))];
  process.stdout.write(`${JSON.stringify({ code, withJudge }, null, 2)}\n`);
  expect(withJudge.falsePassed.length).toBeLessThan(code.falsePassed.length);
});
