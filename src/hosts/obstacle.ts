import type { Fields } from './payload.ts';

/** Something on the host's side that keeps registered hooks from running. */
export type Obstacle = {
  readonly detail: string;
  readonly fix: string;
  /** Sessions are guarded all the same, or may be. */
  readonly minor?: boolean;
};

export type HookSetup = {
  readonly root: string;
  /** The user's settings file, then the project's, lowest precedence first. */
  readonly files: readonly { readonly path: string; readonly settings: Fields }[];
  /** The commands of paqad's entries in those files, and their names. */
  readonly commands: readonly string[];
  readonly names: readonly string[];
};
