/** Something the operator has to mend. It is shown as it is, one problem a line, with no stack. */
export class SetupError extends Error {
  constructor(...problems: string[]) {
    super(problems.join('\n'));
  }
}
