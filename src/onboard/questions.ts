export type Choice = { readonly label: string; readonly detail: string; readonly ticked: boolean };

/** How a person at a terminal is asked. Both throw when the person cancels. */
export type Questions = {
  tick(title: string, choices: readonly Choice[]): Promise<readonly boolean[]>;
  confirm(question: string): Promise<boolean>;
};

export type SetupOptions = {
  /** Approves the project's commands unasked. */
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  /** Absent where nobody can be asked. */
  readonly questions?: Questions;
  readonly print: (text: string) => void;
};
