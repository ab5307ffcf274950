import type { Command } from 'commander';
import { print } from '../output.ts';

export function registerLoad(program: Command): void {
  program
    .command('load')
    .description("print paqad's instructions for an agent, and the project's always-on rules")
    .option('--project-root <path>', 'the checkout, if not the current one')
    .action(async ({ projectRoot }: { projectRoot?: string }) => {
      const [{ openAgentProject }, { FRAMEWORK_TEXT }, { formatRules }] = await Promise.all([
        import('../../entry/agent-project.ts'),
        import('../../entry/framework-text.ts'),
        import('../../rules/format-rules.ts'),
      ]);
      const project = openAgentProject(projectRoot);
      if (project.enforcement === 'off') print('paqad is off in this project. Work as you normally would.');
      else print(`${FRAMEWORK_TEXT}\n${formatRules(project.root, [])}`.trimEnd());
    });
}
