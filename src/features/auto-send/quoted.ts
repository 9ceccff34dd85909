import { z } from 'zod';
import type { KnowledgeBase } from '../../knowledge/knowledge-base.js';
import { digest } from '../../platform/json.js';
import type { Dossier } from '../../workflow/review/dossier.js';

type Articles = Pick<KnowledgeBase, 'get'>;

const AS_SOURCE = 'the article ';
const AS_RULE = 'article:';

/** A passage by its id, or a product's description by its fact's source, and the hash of its text. */
const quoted = z.array(z.tuple([z.enum(['passage', 'product']), z.string(), z.string()]));
type Quoted = z.output<typeof quoted>;

/** What a reply quotes, written so that it can be told later whether that has changed. */
export function contentOf({ facts, rules }: Pick<Dossier, 'facts' | 'rules'>, articles: Articles): string {
  const texts = facts.filter(({ name }) => name === 'article');
  const stated = texts.map(({ source, value }): Quoted[number] => {
    if (!source.startsWith(AS_SOURCE)) return ['product', source, digest(value)];
    const id = source.slice(AS_SOURCE.length);
    const passage = articles.get(id);
    // The article may have changed since the draft was made from it.
    return ['passage', id, digest(passage && value.endsWith(passage.text) ? passage : value)];
  });
  const named = rules
    .flatMap((rule) => (rule.startsWith(AS_RULE) ? [rule.slice(AS_RULE.length)] : []))
    .filter((id) => !stated.some(([, other]) => other === id))
    .map((id): Quoted[number] => ['passage', id, digest(articles.get(id) ?? null)]);
  return `[${[...new Set([...stated, ...named].map((entry) => JSON.stringify(entry)))].toSorted().join()}]`;
}

/** A record of 0.3.0 has a bare hash, and so names nothing. */
const quotedIn = (content: string): Quoted => (content.startsWith('[') ? quoted.parse(JSON.parse(content)) : []);

/** What stays the same of a content through changes of its texts. */
export const sourcesIn = (content: string): string[] => quotedIn(content).map(([, source]) => source);

/** Whether each passage still reads as it did. The catalogue is not asked. */
export const isCurrent = (content: string, articles: Articles): boolean =>
  quotedIn(content).every(([type, id, hash]) => type === 'product' || hash === digest(articles.get(id) ?? null));

/** Each source as a person knows it. */
export const titlesIn = (content: string, articles: Articles): string[] =>
  quotedIn(content).map(([type, source]) => {
    if (type === 'product') return source.replace(/^the catalogue's /, '');
    const passage = articles.get(source);
    return passage ? [passage.title, passage.heading].filter(Boolean).join(': ') : source.replace(/#\d+$/, '');
  });
