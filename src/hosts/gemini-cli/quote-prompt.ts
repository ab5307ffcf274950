/** Gemini CLI reads a file into the prompt for each `@path`, unless a backslash comes first. */
export function quotePrompt(text: string): string {
  return text.replaceAll('@', '\\@');
}
