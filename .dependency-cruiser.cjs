const ENGINE = ['graph', 'loop', 'harness', 'platform'];
const BESIDE = ['knowledge', 'accounts', 'connectors', 'slo'];
const DOMAIN = ['features', 'inbox', 'workflow', 'actions', 'languages', 'tickets', 'orders'];

/** Each layer may import those after it, and `beneath`. */
const stacked = (layers, beneath = []) =>
  Object.fromEntries(layers.map((layer, index) => [layer, [...layers.slice(index + 1), ...beneath]]));

/** For each folder of `src`, the others that it may import. `cli` and the files of `src` itself do the wiring. */
const MAY_IMPORT = {
  api: [...DOMAIN, 'sentences', ...BESIDE, ...ENGINE],
  ...stacked(DOMAIN, ['extensions', 'sentences', ...BESIDE, ...ENGINE]),
  extensions: ['connectors', ...ENGINE],
  ...Object.fromEntries(BESIDE.map((name) => [name, ['harness', 'platform']])),
  accounts: ['sentences', 'harness', 'platform'],
  sentences: ['platform'],
  ...stacked(ENGINE),
  demo: ['connectors', 'platform'],
};

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

// scripts/check-imports.mjs applies these rules, and forbids cycles at every depth.
module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) =>
      rule(
        `${folder}-imports-only-downwards`,
        { path: `^src/${folder}/` },
        { path: '^src/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
      ),
    ),
    rule(
      'every-folder-has-a-layer',
      { path: '^src/[^/]+/', pathNot: `^src/(${['cli', ...Object.keys(MAY_IMPORT)].join('|')})/` },
      {},
    ),
    rule(
      'no-feature-imports-another',
      { path: '^src/features/([^/]+)/' },
      { path: '^src/features/[^/]+/', pathNot: '^src/features/$1/' },
    ),
    rule(
      'connectors-only-through-their-ports',
      { path: `^src/(${['api', ...DOMAIN].join('|')})/` },
      { path: '^src/connectors/[^/]+/[^/]+/' },
    ),
    rule('only-the-gateway-talks-to-a-model', { pathNot: '^src/harness/model/' }, { path: '^node_modules/openai/' }),
    // An import that is not resolved would escape every other rule.
    rule('relative-imports-resolve', {}, { path: '^\\.', couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.spec\\.tsx?$' },
    tsPreCompilationDeps: true,
  },
};
