import { basename } from 'node:path';
import { frameworkFilePath } from '../entry/framework-text.ts';
import { ONBOARDING_MARKER } from '../project/checkout.ts';
import type { Recipe } from './file-plan.ts';
import { placeBlock, removeBlocks, type Markers } from './marked-block.ts';
import { PROVIDERS, type ProviderId } from './providers.ts';

const MARKERS: Markers = [
  '<!-- >>> paqad managed entry (do not edit between markers) >>> -->',
  '<!-- <<< paqad managed entry <<< -->',
];
const OLD_MARKERS: Markers = [
  '<!-- >>> paqad-ai managed entry stub (do not edit between markers) >>> -->',
  '<!-- <<< paqad-ai managed entry stub <<< -->',
];

export function addEntry(provider: ProviderId): Recipe {
  const { entryFile, frontMatter = '' } = PROVIDERS[provider];
  return {
    path: entryFile,
    edit(text = '') {
      const own = dropOldEntry(text);
      return placeBlock(own.trim() ? own : frontMatter, MARKERS, composeEntry());
    },
  };
}

export function removeEntry(provider: ProviderId): Recipe {
  const { entryFile, frontMatter = '' } = PROVIDERS[provider];
  return {
    path: entryFile,
    edit(text) {
      const own = text && removeBlocks(dropOldEntry(text), MARKERS);
      return own !== text && ['', frontMatter.trim()].includes(own?.trim() ?? '') ? undefined : own;
    },
  };
}

/** The same for every tool, because projects often link one entry file to another. */
function composeEntry(): string {
  return `## paqad

Before you change anything in this project, read \`${ONBOARDING_MARKER}\`. It names a folder. Read
\`${basename(frameworkFilePath())}\` in that folder and follow it. \`paqad load\` prints the same text.

If either file is missing, or paqad is switched off, ignore this section and work as you normally would.`;
}

/** paqad-ai's block becomes ours where it stands. A file that paqad-ai created has the stub without markers. */
function dropOldEntry(text: string): string {
  const renamed = text.replaceAll(OLD_MARKERS[0], MARKERS[0]).replaceAll(OLD_MARKERS[1], MARKERS[1]);
  const footer = /^Adapter:\s+[a-z-]+[ \t]*(?:\r?\n|$)/m.exec(renamed);
  if (!footer || renamed.includes(MARKERS[0]) || !renamed.includes(ONBOARDING_MARKER)) return renamed;
  const stubLine = /^(?:# .*Entry Framework|.*(?:\.paqad\/framework-path\.txt|AGENT-BOOTSTRAP\.md)).*(?:\r?\n)*/gm;
  const own = renamed.slice(0, footer.index).replace(stubLine, '') + renamed.slice(footer.index + footer[0].length);
  return own.replace(/^(?:\r?\n)+/, '');
}
