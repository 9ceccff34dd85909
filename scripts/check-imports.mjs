// Checks the directories given as arguments against .dependency-cruiser.cjs, and for cycles between folders, which
// dependency-cruiser's own folder rules miss when they pass through a subfolder or a parent's file.
import { cruise } from 'dependency-cruiser';
import config from '../.dependency-cruiser.cjs';
import { folderCycles } from './folder-cycles.mjs';

const { output } = await cruise(process.argv.slice(2), {
  ...config.options,
  validate: true,
  ruleSet: { forbidden: config.forbidden },
});

const imports = output.modules.flatMap((module) =>
  module.dependencies
    .filter((dependency) => dependency.dependencyTypes.includes('local'))
    .map((dependency) => ({ from: module.source, to: dependency.resolved })),
);
const arrow = ({ from, to }) => `${from} → ${to}`;
const faults = [
  ...output.summary.violations.map((violation) => `${violation.rule.name}: ${arrow(violation)}`),
  ...folderCycles(imports).map((cycle) =>
    [`cycle: ${cycle.entries.join(' → ')}`, ...cycle.imports.map(arrow)].join('\n    '),
  ),
];

for (const fault of faults) console.error(fault);
console.log(`${imports.length} imports checked, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
