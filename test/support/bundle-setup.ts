import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import type { Plugin } from 'rolldown';
import { BUILT_MAIN, BUNDLED_MAIN } from './command.js';

/** These two would load a second copy of a package from the disk. */
const withBundledRequire: Plugin = {
  name: 'bundled-require',
  transform: {
    filter: { id: /@nestjs.*(health-check\.decorator|typeorm-compat)\.js$/ },
    handler: (code) => code.replace('const require = createRequire(import.meta.url);', ''),
  },
};

/** A module of ours still finds the files that lie beside it in the build, and imports those whose names it computes. */
const withOwnPlace: Plugin = {
  name: 'own-place',
  transform: {
    filter: { id: { exclude: /node_modules/ }, code: 'import.meta' },
    handler(code, file) {
      const place = { url: pathToFileURL(file).href, filename: file, dirname: path.dirname(file) };
      const folder = new URL('.', place.url).href;
      return code
        .replaceAll('import.meta', `(${JSON.stringify(place)})`)
        .replace(/import\((\/\*.*?\*\/)?\s*`\.\//g, () => `import(\`${folder}`);
    },
  },
};

const writtenAt = (file: string) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Joins the build and its packages in a few files. Finding thousands of modules is most of what a short command costs. */
export default async function setup(): Promise<void> {
  if (writtenAt(BUILT_MAIN) <= writtenAt(BUNDLED_MAIN)) return;
  await build({
    input: BUILT_MAIN,
    platform: 'node',
    plugins: [withBundledRequire, withOwnPlace],
    // A test watches whether the SDK is loaded, and `open` runs a script that lies beside it.
    external: [/^@opentelemetry\/(?!api$)/, 'open'],
    // Nest imports its optional packages, which are not installed.
    checks: { unresolvedImport: false },
    output: {
      dir: path.dirname(BUNDLED_MAIN),
      cleanDir: true,
      keepNames: true,
      comments: false,
      minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    },
  });
}
