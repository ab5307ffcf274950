import type { Command } from 'commander';
import { print, printJson } from '../output.ts';

const PROGRESS_EVERY_MS = 100;
const CLEAR_LINE = '\r\u001B[K';

export function registerHealth(program: Command): void {
  program
    .command('health')
    .description('check the whole repository')
    .command('run')
    .description('scan every tracked and unignored file for secrets; exits with 1 if it finds any')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const { checkHealth, describeHealth } = await import('../../secrets/health.ts');
      let drawnAt = 0;
      const report = await checkHealth(process.cwd(), (done, total) => {
        if (!process.stderr.isTTY || Date.now() - drawnAt < PROGRESS_EVERY_MS) return;
        drawnAt = Date.now();
        process.stderr.write(`${CLEAR_LINE}Scanning ${done} of ${total} files`);
      });
      if (drawnAt > 0) process.stderr.write(CLEAR_LINE);
      if (json) printJson(report);
      else print(describeHealth(report));
      if (report.findings.length > 0) process.exitCode = 1;
    });
}
