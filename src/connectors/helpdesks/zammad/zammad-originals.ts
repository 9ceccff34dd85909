import { LRUCache } from 'lru-cache';
import PostalMime from 'postal-mime';
import { CallError, isTransient } from '../../../harness/result.js';
import type { ApiClient } from '../../api-client.js';
import { errorOf } from '../../http.js';
import type { Article } from './zammad-records.js';

const LONGEST_HEAD = 64 * 1024;
const CACHED_CHARACTERS = 8 * 1024 * 1024;

/** By their names in lower case. The values of a repeated one are joined. */
export type MailHeaders = Readonly<Record<string, string>>;

/** Zammad marks an auto-reply so, and also a person's mail that has come through a list. */
export const isMarkedAutomatic = ({ preferences }: Article): boolean =>
  preferences['is-auto-response'] === true || preferences['send-auto-response'] === false;

/** Whether only the mail itself can tell who wrote an article. Zammad may have put its Reply-To in the place of From. */
export const needsOriginal = (article: Article): boolean =>
  article.type === 'email' &&
  (isMarkedAutomatic(article) || (article.sender === 'Customer' && article.reply_to.trim() !== ''));

/** The headers of mails as they reached Zammad. They come only with the whole mail, so each is fetched once. */
export class Originals {
  private readonly known = new LRUCache<string, { headers?: MailHeaders }>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (original) => JSON.stringify(original).length + 100,
  });

  constructor(private readonly api: ApiClient) {}

  /** Nothing, if the article needs none, or Zammad will not give them. */
  async headersOf(article: Article, signal: AbortSignal): Promise<MailHeaders | undefined> {
    if (!needsOriginal(article)) return undefined;
    const original = this.known.get(article.id) ?? { headers: await this.fetch(article, signal).catch(unlessLasting) };
    this.known.set(article.id, original);
    return original.headers;
  }

  private async fetch({ id }: Article, signal: AbortSignal): Promise<MailHeaders | undefined> {
    const answer = await this.api.send('GET', `/ticket_article_plain/${id}`, { signal, headers: { accept: '*/*' } });
    if (answer.status === 401 || answer.status === 429 || answer.status >= 500) throw errorOf(answer);
    const end = answer.status === 200 ? answer.body.slice(0, LONGEST_HEAD).search(/\n\r?\n/) : -1;
    if (end < 0) return undefined;
    const headers = new Map<string, string>();
    for (const { key, value } of (await PostalMime.parse(answer.body.slice(0, end + 1))).headers)
      headers.set(key, headers.has(key) ? `${headers.get(key)}, ${value}` : value);
    return headers.has('from') ? Object.fromEntries(headers) : undefined;
  }
}

/** A mail that is too large to fetch must not make its thread unreadable. */
function unlessLasting(error: unknown): undefined {
  if (error instanceof CallError && error.code !== 'unauthorized' && !isTransient(error)) return undefined;
  throw error;
}
