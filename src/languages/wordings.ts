import { fileIn } from '../graph/node.js';
import type { Release } from '../graph/node.js';
import { oncePer } from '../platform/once-per.js';
import { YamlFile } from '../platform/settings/yaml-file.js';
import { allOf } from '../platform/setup-error.js';
import { LANGUAGES } from './languages.js';
import { Wording } from './wording.js';

const FALLBACK = 'en';

/** The templates of a release. A mistake in them is a `SetupError` that names its file and line. */
class Wordings {
  readonly all: ReadonlyMap<string, Wording>;
  private readonly translated = new Map<string, Wording>();

  constructor(private readonly release: Release) {
    const codes = [...LANGUAGES.keys()].filter(
      (code) => code === FALLBACK || `templates/${code}.yaml` in release.files,
    );
    this.all = new Map(allOf(codes.map((code) => () => [code, new Wording(this.fileOf(code))] as const)));
  }

  /** A language with no templates gets the English ones in its own formats, for a model to translate. */
  in(language: string): Wording {
    const known = this.all.get(language) ?? this.translated.get(language);
    return known ?? this.translated.set(language, new Wording(this.fileOf(FALLBACK), language)).get(language)!;
  }

  private fileOf(code: string): YamlFile {
    const name = `templates/${code}.yaml`;
    return new YamlFile(name, fileIn(this.release, name));
  }
}

export const wordingsOf = oncePer((release: Release) => new Wordings(release));
export const hasTemplates = (release: Release, language: string): boolean => wordingsOf(release).all.has(language);
