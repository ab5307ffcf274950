/** One entry of an event's `hooks` list. All three hosts nest it as `hooks.EVENT[].hooks[]`. */
export type HookHandler = { readonly type: 'command'; readonly command: string; readonly [key: string]: unknown };

export type HookRegistration = {
  /** The host's own name for the event. A second handler on one event adds its option: `Stop --wake`. */
  readonly event: string;
  /** Further keys of the handler. */
  readonly extras?: Readonly<Record<string, unknown>>;
  /** Set where paqad may wait for a person or run checks. */
  readonly holds?: boolean;
  readonly timeoutSecs?: number;
  /** The first release known to have the event, on a host that objects to names it does not know. */
  readonly since?: string;
};

export type StageHelper = {
  readonly name: string;
  readonly description: string;
  readonly instructions: string;
  /** The files that it needs to change. */
  readonly edits: 'none' | 'documents' | 'source';
};

/** A whole file of paqad's. Its path starts at the folder of the host's user settings. */
export type CompanionFile = { readonly path: string; readonly content: string };

/** Where and how a host is told to call paqad. */
export type HookSettings = {
  readonly title: string;
  readonly program: string;
  readonly registrations: readonly HookRegistration[];
  /** The release to register for when the program cannot be asked. Only hosts that use `since` have one. */
  readonly assumedVersion?: string;
  readonly userFile: () => string;
  /** The files that can hold a project's hooks, from its root, the usual one first. */
  readonly projectFiles: readonly [string, ...string[]];
  /** The object in the settings whose values take the agent's name out of commits. */
  readonly attribution?: {
    readonly key: string;
    /** A setting of earlier releases that says the same. */
    readonly olderKey: string;
    readonly stripped: Readonly<Record<string, string | boolean>>;
  };
  /** A subagent's definition, with `signature` as a comment. */
  readonly writeHelper?: (helper: StageHelper, signature: string) => CompanionFile;
  /** Lets these commands run without a prompt, on a host where no hook can. */
  readonly writeAllowRules?: (commands: readonly string[], signature: string) => CompanionFile;
  writeHandler(command: string, timeoutSecs: number, waitMessage: string | undefined): HookHandler;
  /** Names the setting in this file, if any, that turns all its hooks off. */
  findOffSwitch?(settings: Readonly<Record<string, unknown>>): string | undefined;
  /** What makes the host ignore a whole settings file that paqad can read. */
  readonly rejects: readonly ('comments' | 'a byte order mark')[];
  /** Running sessions pick up changed hooks by themselves. */
  readonly reloadsHooks: boolean;
  /** The host trusts a hook by its place in the list, so moving one switches it off. */
  readonly trustsByPosition: boolean;
  /** What the person must still do before new hooks run. */
  readonly nextStep?: string;
};
