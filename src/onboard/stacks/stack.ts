export type Stack = {
  readonly ecosystem: string;
  /** The package manager or build tool. */
  readonly tool: string;
  /** Where it is, if not in the project's root. */
  readonly folder?: string;
  readonly frameworks?: readonly string[];
  /** Only commands that the project shows signs of using: a guess would leave every verdict Inconclusive. */
  readonly commands: Readonly<Partial<Record<'test' | 'lint' | 'typecheck' | 'build', string | false>>>;
};

/** The files in one folder of a project. Detection reads them and runs nothing. */
export type ProjectFiles = {
  readonly has: (...names: readonly string[]) => boolean;
  readonly list: (folder: string) => string[];
  /** Empty for a file that does not exist. */
  readonly read: (name: string) => string;
};
