import type { Tier } from './model-settings.js';

export interface RequestedCall {
  readonly id: string;
  readonly name: string;
  /** JSON text, as the model wrote it. It may be broken. */
  readonly arguments: string;
  /** The provider's own notes on the call, such as Gemini's signature. It demands them back as they came. */
  readonly extra?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
}

export type ChatMessage =
  | { readonly role: 'system' | 'user'; readonly content: string }
  | {
      readonly role: 'assistant';
      readonly content: string;
      readonly calls?: readonly RequestedCall[];
      readonly reasoning?: string;
    }
  | { readonly role: 'tool'; readonly content: string; readonly callId: string };

export interface ChatFunction {
  readonly name: string;
  readonly description: string;
  readonly parameters: Record<string, unknown>;
}

export interface ChatRequest {
  readonly tier: Tier;
  /** Why the model is asked. It is journalled, and names the answer's schema. */
  readonly purpose: string;
  readonly messages: readonly ChatMessage[];
  /** A JSON Schema for the answer. */
  readonly schema?: Record<string, unknown>;
  readonly functions?: readonly ChatFunction[];
}

export interface ChatAnswer {
  readonly text: string;
  readonly calls: readonly RequestedCall[];
  /** Still masked, and only for handing back to a provider that demands it. */
  readonly reasoning?: string;
  /** Prompt and answer together; an estimate where the provider gives no count. */
  readonly tokens: number;
}
