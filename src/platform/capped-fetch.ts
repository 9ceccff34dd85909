/** Another service said more than is read from it. */
export class AnswerTooLong extends Error {
  constructor(readonly mostBytes: number) {
    super(`the answer is over ${mostBytes.toLocaleString('en')} bytes`);
  }
}

/**
 * A `fetch` whose body fails with `AnswerTooLong` past `mostBytes`, and then drops the connection. The bytes are counted
 * after decompression.
 */
export function cappedFetch(mostBytes: number): typeof fetch {
  return async (input, init) => {
    const answer = await fetch(input, init);
    if (!answer.body) return answer;
    let size = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        size += chunk.length;
        if (size > mostBytes) throw new AnswerTooLong(mostBytes);
        stream.enqueue(chunk);
      },
    });
    // The constructor takes no URL, and refuses some status lines that a server can send.
    const { status, statusText, headers, url, redirected } = answer;
    const capped = new Response(answer.body.pipeThrough(counter), { status: Math.min(status, 599), headers });
    return Object.defineProperties(capped, {
      statusText: { value: statusText },
      url: { value: url },
      redirected: { value: redirected },
    });
  };
}
