import type { Fact, Statement } from '../../tickets/statement.js';

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

export interface Slot extends Statement {
  readonly id: string;
  readonly facts: (Fact & { readonly id: string })[];
}

/** The statements and their facts, each under a name that a draft writes in double braces. */
export class Placeholders {
  readonly slots: readonly Slot[];
  private readonly values = new Map<string, string>();

  constructor(statements: readonly Statement[]) {
    const counts = new Map<string, number>();
    const named = (name: string, value: string) => {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      const id = `${name}_${counts.get(name)}`;
      this.values.set(id, value);
      return id;
    };
    this.slots = statements.map((statement) => ({
      ...statement,
      id: named('statement', statement.text),
      facts: statement.facts.map((fact) => ({ ...fact, id: named(fact.name, fact.value) })),
    }));
  }

  /** The body that says each statement as its template has it. */
  get templateBody(): string {
    return this.slots.map(({ id }) => `{{${id}}}`).join('\n\n');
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
    return body.replace(PLACEHOLDER, (written, id: string) => (this.values.has(id.trim()) ? '\n' : written));
  }
}
