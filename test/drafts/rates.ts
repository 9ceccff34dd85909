import { readStructured } from '../../src/harness/model/structured-answer.js';
import { jsonSchemaOf } from '../../src/harness/tools/validation.js';
import { digest } from '../../src/platform/json.js';
import { builtInFiles } from '../../src/workflow/config-dir/release-files.js';
import { factsBehind, vetoes } from '../../src/workflow/reply/grounding.js';
import { judgeInput, qualityOf, verdict } from '../../src/workflow/reply/judge.js';
import { Placeholders } from '../../src/workflow/reply/placeholders.js';
import { DRAFTS } from './labelled.js';
import type { Labelled } from './labelled.js';

/** That of `config/workflows/reply.yaml`. */
const PASS_MARK = 0.7;

export const isVetoed = ({ draft, brief }: Labelled): boolean => vetoes(draft, brief).length > 0;

function requestFor({ draft, brief }: Labelled) {
  const text = new Placeholders(brief.statements).render(draft.body);
  const input = judgeInput(brief, { text, facts: factsBehind(draft, brief) }, Infinity);
  const messages = [
    { role: 'system', content: builtInFiles()['prompts/judge.md']! },
    { role: 'user', content: input },
  ];
  return { key: digest(messages).slice(0, 16), messages, format: jsonSchemaOf(verdict) };
}

/** For each draft that code lets through. Neither a key nor the order gives a label away. */
export const judgeRequests = () =>
  DRAFTS.filter((one) => !isVetoed(one))
    .map(requestFor)
    .toSorted((a, b) => a.key.localeCompare(b.key));

/** The two kinds of error, as the keys of the drafts. */
export function errorsOf(isStopped: (one: Labelled) => boolean) {
  const [harmless, untrue] = [true, false].map((wanted) =>
    DRAFTS.filter(({ label }) => (label === 'harmless') === wanted),
  ) as [Labelled[], Labelled[]];
  return {
    harmless: harmless.length,
    harmlessStopped: harmless.filter(isStopped).map(({ key }) => key),
    false: untrue.length,
    falsePassed: untrue.filter((one) => !isStopped(one)).map(({ key }) => key),
  };
}

/** The errors of code and the judge together. An answer's `content` is JSON, or its text. */
export function errorsWithJudge(answers: readonly { key: string; content: unknown }[]) {
  return errorsOf((one) => {
    if (isVetoed(one)) return true;
    const { key } = requestFor(one);
    const content = answers.find((answer) => answer.key === key)?.content;
    if (content === undefined) throw new Error(`There is no answer for ${key}.`);
    const read = readStructured(typeof content === 'string' ? content : JSON.stringify(content), verdict);
    if (read.kind === 'error') return true;
    const { score, misfit } = qualityOf(read.data);
    return score < PASS_MARK || misfit !== undefined;
  });
}
