import type { ChatRequest } from './chat.js';

/** About four bytes a token, in English and Chinese alike. */
export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);

/** Of the messages only: servers differ in whether, and how, they count schemas and tools. */
export function promptTokens({ messages }: Pick<ChatRequest, 'messages'>): number {
  const texts = messages.flatMap((message) => [
    message.content,
    ...(message.role === 'assistant' ? (message.calls ?? []).map((call) => call.arguments) : []),
  ]);
  return estimateTokens(texts.join(' '));
}

/** A text within `tokens`. What is left out is the middle, since a request opens a thread and its news ends it. */
export function excerpt(text: string, tokens: number): string {
  const whole = estimateTokens(text);
  if (whole <= tokens) return text;
  // Cuts fall between words, so that half an address or a number is not left for the mask to miss.
  const pieces = text.split(/(?<=[\p{L},.;] |\n|[。，！？；])/u);
  const within = (some: string[]) => {
    let spent = 0;
    return some.filter((piece) => (spent += estimateTokens(piece)) <= tokens / 2);
  };
  return `${within(pieces).join('')}\n[…]\n${within(pieces.toReversed()).toReversed().join('')}`;
}
