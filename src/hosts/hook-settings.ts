/** One entry of an event's `hooks` list. All three hosts nest it as `hooks.EVENT[].hooks[]`. */
export type HookHandler = { readonly type: 'command'; readonly command: string; readonly [key: string]: unknown };

export type HookRegistration = {
  /** The host's own name for the event. */
  readonly event: string;
  /** Set where paqad may wait for a person or run checks. */
  readonly holds?: boolean;
  readonly timeoutSecs?: number;
  /** The first release known to have the event, on a host that objects to names it does not know. */
  readonly since?: string;
};

/** Where and how a host is told to call paqad. */
export type HookSettings = {
  readonly title: string;
  readonly program: string;
  readonly registrations: readonly HookRegistration[];
  /** The release to register for when the program cannot be asked. Only hosts that use `since` have one. */
  readonly assumedVersion?: string;
  userFile(): string;
  /** Relative to a project's root. */
  readonly projectFile: string;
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
