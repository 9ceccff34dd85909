import { styleText } from 'node:util';
import type { Diagnosis, Section } from '../../features/doctor/section.js';
import { counted } from '../../platform/wording.js';

const MARKS = {
  ok: ['green', '✓'],
  warning: ['yellow', '!'],
  failure: ['red', '✗'],
  skipped: ['dim', '-'],
} as const;

const styled: typeof styleText = (style, text) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

export function countOf(sections: readonly Section[], status: Diagnosis['status']): number {
  return sections.flatMap(({ checks }) => checks).filter((check) => check.status === status).length;
}

/** Diagnoses in a row that share a remedy have it once, after the last. */
export function sectionText({ title, checks }: Section): string {
  const remedies = checks.map((check) => ('remedy' in check ? check.remedy : undefined));
  const lines = checks.flatMap(({ status, finding }, index) => {
    const [colour, mark] = MARKS[status];
    const remedy = remedies[index] === remedies[index + 1] ? undefined : remedies[index];
    return [`  ${styled(colour, mark)} ${wrapped(finding, 4)}`, ...(remedy ? [`    → ${wrapped(remedy, 6)}`] : [])];
  });
  return [styled('bold', title), ...lines, ''].join('\n');
}

export function summaryText({ failures, warnings }: { failures: number; warnings: number }): string {
  const found = `${failures > 0 ? counted(failures, 'failure') : 'No failures'}, ${warnings > 0 ? counted(warnings, 'warning') : 'no warnings'}.`;
  return `${styled(['bold', failures > 0 ? 'red' : 'green'], found)} Nothing was changed.`;
}

/** Only for a terminal: in a file or a pipe, a diagnosis stays on one line. */
function wrapped(text: string, indent: number): string {
  const width = Math.min(process.stdout.columns ?? 0, 120) - indent;
  if (width < 30) return text;
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g'))?.join(`\n${' '.repeat(indent)}`) ?? text;
}
