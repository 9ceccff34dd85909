import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Transaction } from '../platform/database/database.js';
import { oncePer } from '../platform/once-per.js';
import { allOf, SetupError } from '../platform/setup-error.js';
import { compile } from './compile/compiler.js';
import type { NodeFailure, NodeKind, Release, State } from './node.js';
import type { Graph, WorkflowDeclaration } from './workflow.js';

export interface WorkflowDefinition extends WorkflowDeclaration {
  /** Throws a `SetupError` if the release's other files will not do for this workflow's nodes. */
  check?(release: Release): void;
  /** The files `own`, with what an unsigned release may change taken from `unsigned`. Left out, it may change nothing. */
  amend?(own: Release['files'], unsigned: Release['files']): Release['files'];
  /** Runs in a run's last checkpoint, so that no subject is left stranded. `failure` is one that no edge took. */
  readonly onEnded?: (tx: Transaction, run: { subject: string; runId: string }, failure?: NodeFailure) => Promise<void>;
}

const inputSchemaOf = oncePer(({ input }: WorkflowDefinition) => z.object(input));

/** The node kinds and workflows that code declares, and the graphs that a release makes of them. */
@Injectable()
export class Workflows {
  private readonly kinds = new Map<string, NodeKind>();
  private readonly definitions = new Map<string, WorkflowDefinition>();
  private readonly graphsOf = oncePer((_: Release) => new Map<string, Graph>());

  addKinds(...kinds: NodeKind[]): void {
    for (const kind of kinds) {
      if (this.kinds.has(kind.name)) throw new SetupError(`Two node kinds are named ${kind.name}`);
      this.kinds.set(kind.name, kind);
    }
  }

  define(definition: WorkflowDefinition): void {
    this.definitions.set(definition.name, definition);
  }

  definition(name: string): WorkflowDefinition {
    const found = this.definitions.get(name);
    if (!found) throw new Error(`there is no workflow ${name}`);
    return found;
  }

  /** A run's first state. Throws if `input` does not fit the workflow. */
  inputOf(name: string, input: State): State {
    return inputSchemaOf(this.definition(name)).parse(input);
  }

  graph(name: string, release: Release): Graph {
    const graphs = this.graphsOf(release);
    if (!graphs.has(name)) graphs.set(name, compile(this.definition(name), release.files, this.kinds));
    return graphs.get(name)!;
  }

  amended(own: Release['files'], unsigned: Release['files']): Release['files'] {
    return [...this.definitions.values()].reduce(
      (files, definition) => definition.amend?.(files, unsigned) ?? files,
      own,
    );
  }

  /** Throws a `SetupError` unless every workflow can run on the release. */
  check(release: Release): void {
    const checks = [...this.definitions.values()].flatMap((definition) => [
      () => this.graph(definition.name, release),
      () => definition.check?.(release),
    ]);
    allOf<unknown>(checks);
  }
}
