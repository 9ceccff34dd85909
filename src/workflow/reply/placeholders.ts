import type { Fact, Statement } from '../../tickets/statement.js';

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;
const SUMS = new Set(['amount', 'due', 'fee', 'bonus']);

export interface Slot extends Statement {
  readonly id: string;
  readonly facts: (Fact & { readonly id: string })[];
  /** By the model, with placeholders for the facts. */
  readonly translation?: string;
}

/** The statements and their facts, each under a name that a draft writes in double braces. */
export class Placeholders {
  readonly slots: readonly Slot[];
  private readonly values = new Map<string, string>();

  constructor(statements: readonly Statement[], translations: readonly { placeholder: string; text: string }[] = []) {
    const counts = new Map<string, number>();
    const named = (name: string, value: string) => {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      const id = `${name}_${counts.get(name)}`;
      this.values.set(id, value);
      return id;
    };
    this.slots = statements.map((statement) => {
      const id = named('statement', statement.text);
      return {
        ...statement,
        id,
        verbatim: statement.verbatim || (!statement.background && statement.facts.some(({ name }) => SUMS.has(name))),
        facts: statement.facts.map((fact) => ({ ...fact, id: named(fact.name, fact.value) })),
        translation: translations.find(({ placeholder }) => placeholder.replace(/[{}\s]/g, '') === id)?.text.trim(),
      };
    });
    for (const { id, translation } of this.slots) if (translation) this.values.set(id, this.render(translation));
  }

  /** One pass, so that braces within a value stay text. */
  render(body: string): string {
    return body.replace(PLACEHOLDER, (written, id: string) => this.values.get(id.trim()) ?? written).trim();
  }

  usedIn(body: string): string[] {
    return [...body.matchAll(PLACEHOLDER)].map((match) => match[1]!.trim());
  }

  /** What the writer wrote themselves. A placeholder that stands for nothing counts as that. */
  ownWords(body: string): string {
    return body.replace(PLACEHOLDER, (written, id: string) => {
      if (!this.values.has(id.trim())) return written;
      return id.trim().startsWith('statement_') ? '\n' : '…';
    });
  }
}
