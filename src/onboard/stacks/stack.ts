export type Stack = {
  readonly ecosystem: string;
  /** The package manager or build tool. */
  readonly tool: string;
  readonly frameworks?: readonly string[];
  /** Only commands that the project shows signs of using: a guess would leave every verdict Inconclusive. */
  readonly commands: Readonly<Partial<Record<'test' | 'lint' | 'typecheck' | 'build', string | false>>>;
};

/** The files in a project's root. Detection reads them and runs nothing. */
export type ProjectFiles = {
  readonly has: (...names: readonly string[]) => boolean;
  /** Empty for a file that does not exist. */
  readonly read: (name: string) => string;
};
