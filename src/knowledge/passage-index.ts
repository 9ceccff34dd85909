import MiniSearch, { type SearchResult } from 'minisearch';
import { z } from 'zod';
import { passage, type Passage } from './articles.js';
import { impliedTermsOf, isWeak, termsOf } from './terms.js';

export const hit = passage.extend({
  /** Whether it may be offered as the answer with no model to read it first. Only the best hit ever is. */
  confident: z.boolean(),
});
export type Hit = z.output<typeof hit>;

const MOST_QUERY_TERMS = 60;
/** The shares of a question's or a heading's terms that count as nearly all of it, and as a fair part. */
const [MOST, SOME] = [0.75, 0.3];
/** By how much the best passage must beat the next, when it leaves much of the question unmatched. */
const LEAD = 1.25;

const HAN = /\p{sc=Han}/u;
const tellingTerms = (text: string) => [...new Set(termsOf(text))].filter((term) => !isWeak(term));

/** Passages, searched with BM25. */
export class PassageIndex {
  private readonly passages: ReadonlyMap<string, Passage>;
  private readonly vocabulary = new Set<string>();
  private readonly index = new MiniSearch<Passage>({
    fields: ['title', 'heading', 'text'],
    tokenize: termsOf,
    processTerm: (term) => {
      this.vocabulary.add(term);
      return term;
    },
    searchOptions: {
      tokenize: (query) => query.split(' '),
      processTerm: (term) => term,
      boost: { title: 2, heading: 2 },
    },
  });

  constructor(passages: readonly Passage[]) {
    this.passages = new Map(passages.map((each) => [each.id, each]));
    this.index.addAll(passages);
  }

  get(id: string): Passage | undefined {
    return this.passages.get(id);
  }

  /** The best passage of each section, the best first. */
  search(question: string, limit: number): Hit[] {
    const terms = [...new Set(termsOf(question))].slice(0, MOST_QUERY_TERMS);
    const results = this.index.search([...new Set([...terms, ...impliedTermsOf(question)])].join(' '), {
      // A long word that no article has may be a slip for one that some article has.
      fuzzy: (term) => (/^[a-z]{6,30}$/.test(term) && !this.vocabulary.has(term) ? 1 : false),
      filter: ({ queryTerms }) => queryTerms.some((term) => terms.includes(term)),
    });

    const sections = new Map<string, SearchResult>();
    for (const result of results) {
      const { id, heading } = this.passageOf(result);
      const section = `${id.slice(0, id.lastIndexOf('#'))}#${heading}`;
      if (!sections.has(section)) sections.set(section, result);
    }
    const ranked = [...sections.values()];
    return ranked.slice(0, limit).map((result, place) => ({
      ...this.passageOf(result),
      confident: place === 0 && this.answers(question, result, ranked[1]),
    }));
  }

  private passageOf({ id }: SearchResult): Passage {
    return this.passages.get(String(id))!;
  }

  /**
   * A passage answers when it has nearly all of the question's terms; or when the question has nearly all of its
   * heading's and no other passage comes close. Where each has terms that the other lacks, as "Is the blanket in
   * stock?" and "Washing blankets" do, they are about different things.
   */
  private answers(question: string, best: SearchResult, next: SearchResult | undefined): boolean {
    const { title, heading, text } = this.passageOf(best);
    if (HAN.test(question) !== HAN.test(title + text)) return false;
    const asked = share(tellingTerms(question).slice(0, MOST_QUERY_TERMS), best.queryTerms);
    const labels = [title, heading].filter(Boolean).map(tellingTerms);
    // A short heading names a topic, and need not be in the question. A long one is a question of its own.
    const fits = (terms: string[]) =>
      terms.length <= 2 || terms.filter((term) => !best.terms.includes(term)).length <= 1;
    if (asked >= MOST && labels.some(fits)) return true;
    const onTopic = labels.some((terms) => share(terms, best.terms) >= MOST);
    return onTopic && asked >= SOME && best.score >= LEAD * (next?.score ?? 0);
  }
}

/** How much of `terms` is matched. A pair of Chinese characters that straddles two words counts by its characters. */
function share(terms: readonly string[], matched: readonly string[]): number {
  const unitsOf = (some: readonly string[]) =>
    new Set(some.flatMap((term) => (HAN.test(term) ? Array.from(term) : [term])));
  const [all, found] = [unitsOf(terms), unitsOf(terms.filter((term) => matched.includes(term)))];
  return all.size === 0 ? 0 : found.size / all.size;
}
