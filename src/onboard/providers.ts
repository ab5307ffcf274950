import { join } from 'node:path';
import { HOST_IDS, type HostId } from '../hosts/event.ts';
import { findSetupRoot, ONBOARDING_MARKER } from '../project/checkout.ts';
import { readText, statIfExists } from '../state/files.ts';

type Provider = {
  readonly title: string;
  readonly entryFile: string;
  /** Any of these in a project shows that the tool is used there. */
  readonly signs: readonly string[];
  /** What a new entry file must start with for the tool to load it in every chat. */
  readonly frontMatter?: string;
};

const TABLE = {
  'claude-code': { title: 'Claude Code', entryFile: 'CLAUDE.md', signs: ['.claude'] },
  'codex-cli': { title: 'Codex CLI', entryFile: 'AGENTS.md', signs: ['.codex'] },
  'gemini-cli': { title: 'Gemini CLI', entryFile: 'GEMINI.md', signs: ['.gemini'] },
  cursor: {
    title: 'Cursor',
    entryFile: '.cursor/rules/paqad.mdc',
    signs: ['.cursor', '.cursorrules'],
    frontMatter: '---\nalwaysApply: true\n---\n',
  },
  windsurf: { title: 'Windsurf', entryFile: '.windsurfrules', signs: ['.windsurf'] },
  continue: { title: 'Continue', entryFile: '.continue/rules/paqad.md', signs: ['.continue'] },
  'github-copilot': {
    title: 'GitHub Copilot',
    entryFile: '.github/copilot-instructions.md',
    signs: ['.github/instructions'],
  },
  junie: { title: 'Junie', entryFile: '.junie/AGENTS.md', signs: ['.junie'] },
  aider: { title: 'Aider', entryFile: 'CONVENTIONS.md', signs: ['.aider.conf.yml', '.aider.chat.history.md'] },
  antigravity: { title: 'Antigravity', entryFile: 'ANTIGRAVITY.md', signs: ['.antigravity'] },
  aiassistant: {
    title: 'JetBrains AI Assistant',
    entryFile: '.aiassistant/rules/guidelines.md',
    signs: ['.aiassistant'],
  },
} satisfies Record<string, Provider>;

export type ProviderId = keyof typeof TABLE;

export const PROVIDERS: Readonly<Record<ProviderId, Provider>> = TABLE;
export const PROVIDER_IDS = Object.keys(TABLE) as ProviderId[];
export const PROVIDERS_FILE = '.paqad/providers.txt';

/** The tools that a project is set up for. paqad-ai kept no such list, so there the entry files tell. */
export function readProviders(root: string): ProviderId[] {
  const setupRoot = findSetupRoot(root);
  const listed = readText(join(setupRoot, PROVIDERS_FILE))?.toLowerCase().split(/\s+/);
  return PROVIDER_IDS.filter((id) => {
    if (listed) return listed.includes(id);
    const path = join(setupRoot, PROVIDERS[id].entryFile);
    return statIfExists(path)?.isFile() && readText(path)?.includes(ONBOARDING_MARKER);
  });
}

/** The tools that have left files in a project. */
export function findProviders(root: string): ProviderId[] {
  return PROVIDER_IDS.filter((id) => {
    const { entryFile, signs } = PROVIDERS[id];
    // Projects that never saw Aider have a CONVENTIONS.md too.
    return [...signs, ...(id === 'aider' ? [] : [entryFile])].some((sign) => statIfExists(join(root, sign)));
  });
}

/** The tools among these that paqad has hooks for. */
export function pickHosts(providers: readonly ProviderId[]): HostId[] {
  return HOST_IDS.filter((host) => providers.includes(host));
}
