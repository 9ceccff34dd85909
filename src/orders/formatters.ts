import { LRUCache } from 'lru-cache';

const made = new LRUCache<string, object>({ max: 500 });

/** An `Intl` formatter. Making one costs far more than using it, so each is kept. */
export function formatter<Options, Formatter extends object>(
  Kind: new (locale: string, options: Options) => Formatter,
  locale: string,
  options: NoInfer<Options>,
): Formatter {
  const key = JSON.stringify([Kind.name, locale, options]);
  if (!made.has(key)) made.set(key, new Kind(locale, options));
  return made.get(key) as Formatter;
}
