/** Past these, the analysis stops and reports `overLimit`. */
export const MAX_COMMAND_BYTES = 1024 * 1024;
export const MAX_DEPTH = 32;
export const MAX_STEPS = 5000;
export const MAX_WORDS = 50_000;
export const MAX_EXPANDED_CHARACTERS = 8 * MAX_COMMAND_BYTES;

/** Past these, the value in question counts as unknown and the analysis goes on. */
export const MAX_BRACE_WORDS = 1000;
export const MAX_GLOB_MATCHES = 1000;
export const MAX_FOLDER_ENTRIES = 20_000;
export const MAX_PROGRAM_LENGTH = 10_000;
export const MAX_FILE_BYTES = 8 * MAX_COMMAND_BYTES;
export const MAX_REPEATS = 200;
export const MAX_VARIABLES = 200;
export const MAX_SCOPES = 8;

export class LimitError extends Error {}
