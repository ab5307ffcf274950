import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { print } from '../cli/output.ts';
import { createRepository, enterDemoFolder, removeDemoFolder } from './demo-folder.ts';
import { PROJECTS } from './projects.ts';
import { startAgent, type RunningAgent } from './start-agent.ts';
import { tellStory } from './tell-story.ts';

/** Shows the dashboard with scripted agents until it is closed. The process must end after it: its home is gone. */
export async function runDemo(): Promise<void> {
  const demoFolder = enterDemoFolder();
  onExit(() => removeDemoFolder(demoFolder));
  const agents = new Map<string, RunningAgent>();
  try {
    for (const project of PROJECTS) await createRepository(demoFolder, project);
    for (const { name, host } of PROJECTS) {
      agents.set(name, await startAgent({ host, cwd: join(demoFolder, name), demoFolder }));
    }
    const { showDashboard } = await import('../../components/mount.tsx');
    await showDashboard((dashboard) => void tellStory(dashboard, agents));
  } finally {
    await Promise.all([...agents.values()].map((agent) => agent.stop()));
  }
  print('The demo left nothing behind.\nNext: `paqad install`, then `paqad tui`.');
}
