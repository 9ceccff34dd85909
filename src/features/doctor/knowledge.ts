import fs from 'node:fs/promises';
import { ok, warning } from '../../connectors/check.js';
import { articleNames, readArticle } from '../../knowledge/articles.js';
import { counted, listed } from '../../platform/wording.js';
import { failuresOf, present, section, skipped, UNUSABLE, within, type Diagnosis, type Section } from './section.js';
import type { SettingsParts } from './settings.js';

const TIMEOUT_MS = 60_000;
const OTHER_DOCUMENT = /^[^.].*\.(pdf|docx?|odt|rtf|txt|mdx|rst)$/i;

export function knowledgeSection(settings: SettingsParts): Promise<Section> {
  const part = settings.folder('knowledge', 'dir');
  return section('knowledge', 'Knowledge', () => {
    if (!part) return [UNUSABLE];
    const dir = part.value;
    if (!dir) return [skipped('No knowledge.dir is set, so only articles written in the dashboard answer questions.')];
    return within(TIMEOUT_MS, (signal) => checkArticles(dir, signal)).catch((error: unknown) =>
      failuresOf(error, 'Set knowledge.dir to a folder that this user can read. It is relative to the settings file.'),
    );
  });
}

async function checkArticles(dir: string, signal: AbortSignal): Promise<Diagnosis[]> {
  const unreadable: Diagnosis[] = [];
  const blank: string[] = [];
  let [articles, passages] = [0, 0];
  for (const name of await articleNames(dir)) {
    signal.throwIfAborted();
    try {
      const { length } = await readArticle(dir, name);
      if (length === 0) blank.push(name);
      else [articles, passages] = [articles + 1, passages + length];
    } catch (error) {
      unreadable.push(
        ...failuresOf(error, 'Save it as UTF-8 where this user can read it, or take it out of the folder.'),
      );
    }
  }
  const others = (await fs.readdir(dir, { recursive: true })).filter((name) => OTHER_DOCUMENT.test(name)).toSorted();
  return present([
    articles > 0
      ? ok(`${dir} has ${counted(articles, 'article')}, in ${counted(passages, 'passage')}.`)
      : warning(`${dir} has no article to answer from.`, 'Put .md or .html files there, or mend knowledge.dir.'),
    ...unreadable,
    blank.length > 0 &&
      warning(`No text was found in ${listed(blank)}.`, 'An article needs text besides its headings.'),
    others.length > 0 && warning(`Deskhand does not read ${listed(others)}.`, 'Convert articles to Markdown or HTML.'),
  ]);
}
