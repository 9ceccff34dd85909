export interface Command {
  readonly send: () => Promise<unknown>;
  /** The words that confirm it, if it finishes the ticket. The next one then opens. */
  readonly finishes?: string;
  /** The reply is now the reviewer's own to send, so they stay with what they have typed. */
  readonly leavesText?: boolean;
  readonly after?: () => void;
}

/** Sends one command at a time. */
export interface Commands {
  readonly run: (command: Command) => void;
  readonly busy: boolean;
  readonly error: unknown;
}
