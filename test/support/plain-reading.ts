import type { ModelReading } from '../../src/workflow/understand/model-reading.js';

interface Opening {
  readonly thread: readonly { text?: string; open?: boolean }[];
  readonly orders: readonly { number: string; lines?: readonly { line: number; name: string }[] }[];
  readonly passages: readonly { id: string }[];
}

const WISHES = [
  ['cancel', /cancel/i],
  ['refund', /refund|cracked|broken/i],
  ['return', /return the/i],
  ['where', /where|parcel|shipped|到哪/i],
] as const;

/** What a model would make of the few plain sentences that tests and benchmarks write. Anything else is a question. */
export function plainReading({ thread, orders, passages }: Opening): ModelReading {
  const text = thread.flatMap((entry) => (entry.open && entry.text) || []).join('\n');
  const language = /\p{sc=Han}/u.test(text) ? 'zh' : 'en';
  const sentences = text.split(/(?<=[.?!])\s+|\n+/);
  const [wish, words] = WISHES.find(([, pattern]) => pattern.test(text)) ?? [];
  const complaint = sentences.find((sentence) => /complain/i.test(sentence));
  if (!wish && /^thank/i.test(text)) return { language, aside: 'thanks' };

  const order = /[A-Z]+-\d+/.exec(text)?.[0];
  const lines = (orders.find(({ number }) => number === order)?.lines ?? [])
    .map(({ line, name }) => ({ line, quote: name.toLowerCase().split(' ').at(-1)! }))
    .filter(({ quote }) => text.includes(quote));
  const requests: ModelReading['requests'] = wish && [
    {
      wish,
      quote: words.exec(text)![0],
      order,
      scope: lines.length > 0 ? 'lines' : wish === 'cancel' || wish === 'where' ? 'whole' : 'unsaid',
      lines,
      problem: /cracked|broken/i.test(text) ? 'damaged' : undefined,
    },
  ];
  const questions = sentences
    .filter((sentence) => (wish || complaint ? sentence.endsWith('?') && !words?.test(sentence) : sentence))
    .slice(0, 1)
    .map((quote) => ({ text: quote, quote, passages: passages.slice(0, 1).map(({ id }) => id) }));
  return { language, requests, questions, complaint };
}
