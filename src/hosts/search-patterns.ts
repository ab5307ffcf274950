import type { ToolCall } from './event.ts';

const READING_TOOL = /grep|search|read|view/i;
const AIMING_FIELD = /^(?!exclude|ignore).*(?:path|glob|include|file)/i;

/** The paths and globs that a search is aimed at. Such tools have no common form, so they are known by their names and fields. */
export function listSearchPatterns(call: ToolCall): string[] {
  if (call.kind !== 'other' || !READING_TOOL.test(call.tool)) return [];
  return Object.entries(Object(call.input))
    .flatMap(([field, value]) => (AIMING_FIELD.test(field) ? value : []))
    .filter((value) => typeof value === 'string');
}
