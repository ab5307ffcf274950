import type { HostId } from '../hosts/event.ts';
import type { Recipe } from './file-plan.ts';
import { inHostFolder } from './host-files.ts';
import type { Stack } from './stacks/stack.ts';

const ABOUT = 'MCP servers that paqad suggests for this stack. No tool reads this file, and it starts nothing.';

/** `when` is an ecosystem or a framework. */
const SUGGESTIONS = [
  { name: 'context7', purpose: 'Current documentation for libraries' },
  {
    name: 'playwright',
    purpose: 'Drive a browser to check pages',
    when: ['react', 'next', 'vue', 'svelte', 'angular'],
  },
  { name: 'next-devtools', purpose: 'Errors and routes from the Next.js dev server', when: ['next'] },
  { name: 'laravel-boost', purpose: "Laravel's routes, schema and logs", when: ['laravel'] },
  { name: 'gopls', purpose: "Symbols and diagnostics from Go's language server", when: ['go'] },
];

/** With `stacks` the file is written, and without them removed. One that somebody else wrote stays as it is. */
export function setMcpSuggestions(host: HostId, stacks: readonly Stack[] | undefined): Recipe {
  const traits = stacks?.flatMap(({ ecosystem, frameworks = [] }) => [ecosystem, ...frameworks]) ?? [];
  const suggestions = SUGGESTIONS.filter(({ when }) => when?.some((trait) => traits.includes(trait)) ?? true).map(
    ({ name, purpose }) => ({ name, purpose }),
  );
  const content = stacks && `${JSON.stringify({ about: ABOUT, suggestions }, undefined, 2)}\n`;
  return {
    path: inHostFolder(host, host === 'claude-code' ? 'settings.mcp.json' : 'mcp.json'),
    edit: (text) => (text === undefined || text.includes(ABOUT) ? content : text),
  };
}
