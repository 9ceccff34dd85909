export const LAYERS = ['graph', 'loop', 'harness'] as const;
export type Layer = (typeof LAYERS)[number];

/** Names, codes and numbers only. Text and results belong in the payload, which can be erased. */
export type Metadata = Readonly<Record<string, string | number | boolean | null | undefined>>;

export interface JournalEntry {
  readonly layer: Layer;
  readonly name: string;
  readonly data: Metadata;
  readonly payload?: { readonly key: string; readonly body: unknown };
}

export interface Origin {
  readonly traceId: string;
  readonly runId: string | null;
}

export interface JournalEvent extends JournalEntry, Origin {
  readonly at: Date;
}
