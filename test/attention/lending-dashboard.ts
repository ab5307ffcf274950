// A dashboard that lends its terminal to a line reader on SIGUSR2, as it does to an editor.
import { execa } from 'execa';
import { showDashboard } from '../../components/mount.tsx';
import { callForAttention } from '../../src/attention/call-for-attention.ts';

async function edit(): Promise<void> {
  await execa('sh', ['-c', 'echo editing; read text; echo "got $text."; read end'], { stdio: 'inherit' });
}

await showDashboard((dashboard) => {
  process.on('SIGUSR2', () => void dashboard.lendTerminal(edit));
  return callForAttention(dashboard);
});
