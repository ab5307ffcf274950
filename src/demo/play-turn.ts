import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { proposeEdits } from '../edits/propose.ts';
import type { ReplyAction } from '../hosts/adapter.ts';
import { ADAPTERS } from '../hosts/adapters.ts';
import { buildSamplePayload, readSampleReply, type SampleEvent, type SampleSession } from '../hosts/sample-payloads.ts';
import { binPath } from '../setup/self.ts';
import { writeProjectFile } from './demo-folder.ts';
import type { AgentReport, DemoCall, Turn } from './script.ts';

const THINKING_MS = 400;
const WORKING_MS = 500;
const READING_MS = 4000;
const OWN_WINDOW_SECS = 6;

export type Agent = SampleSession & { readonly signal: AbortSignal; remark(text: string): void };

/** Does what a host does in one turn: tells the hook of each call, obeys its reply, and carries the call out. */
export async function playTurn(agent: Agent, turn: Turn): Promise<AgentReport> {
  await sleep(turn.delayMs ?? 0, undefined, agent);
  await sendEvent(agent, { kind: 'prompt', text: turn.prompt });
  return finishTurn(agent, turn);
}

async function finishTurn(agent: Agent, work: Pick<Turn, 'calls' | 'closingMessage' | 'fix'>): Promise<AgentReport> {
  const refusal = await playCalls(agent, work.calls);
  const text = refusal === undefined ? work.closingMessage : `Stopped. ${refusal}`;
  const sentBack = await sendEvent(agent, { kind: 'turn-end', text });
  if (!sentBack || !work.fix) return { kind: refusal === undefined ? 'finished' : 'stopped', text };
  agent.remark('A test fails, so the agent is sent back, once.');
  await sleep(READING_MS, undefined, agent);
  return finishTurn(agent, work.fix);
}

export async function sendEvent(agent: Agent, event: SampleEvent): Promise<ReplyAction | undefined> {
  const { stdout } = await execa(process.execPath, [binPath(), 'hook', agent.host], {
    cwd: agent.cwd,
    input: JSON.stringify(buildSamplePayload(agent, event)),
    cancelSignal: agent.signal,
  });
  return readSampleReply(stdout);
}

/** Resolves to the refusal that ended the turn early, if any did. */
async function playCalls(agent: Agent, calls: readonly DemoCall[]): Promise<string | undefined> {
  let answers = '';
  for (const scripted of calls) {
    const call = fillIn(scripted, answers);
    let reply = await playCall(agent, call);
    if (call.kind === 'plan' && reply?.kind === 'refuse') {
      const [title, ...body] = call.text.split('\n');
      const text = [`${title} (revised)`, `> ${reply.reason}`, ...body].join('\n');
      reply = await playCall(agent, { ...call, text });
    }
    if (reply?.kind === 'refuse' && !call.expectsRefusal) return reply.reason;
    if (call.kind === 'question') {
      const given = reply?.kind === 'answer' ? reply.answers : [];
      answers = call.questions
        .map(({ header, options }, index) => `- ${header}: ${given[index]?.join(', ') ?? options[0]?.label}`)
        .join('\n');
    }
  }
  return undefined;
}

function fillIn(call: DemoCall, answers: string): DemoCall {
  return call.kind === 'plan' ? { ...call, text: call.text.split('{answers}').join(answers) } : call;
}

async function playCall(agent: Agent, call: DemoCall): Promise<ReplyAction | undefined> {
  await sleep(THINKING_MS, undefined, agent);
  const id = randomUUID();
  let reply = await sendEvent(agent, { kind: 'before-tool', call, id });
  const asks = call.needsPermission || call.kind === 'question' || call.kind === 'plan';
  if (reply ? reply.kind === 'prompt' : asks) {
    reply = await sendEvent(agent, { kind: 'permission', call, id });
    if (!reply) {
      agent.remark(`The demo answers ${ADAPTERS[agent.host].label} in ${OWN_WINDOW_SECS} s.`);
      await sleep(OWN_WINDOW_SECS * 1000, undefined, agent);
    }
  }
  if (reply?.kind === 'refuse') return reply;
  await sendEvent(agent, { kind: 'after-tool', call, id, output: await carryOut(agent, call) });
  return reply;
}

/** Resolves to what a command printed. */
async function carryOut(agent: Agent, call: DemoCall): Promise<string | undefined> {
  if (call.kind === 'question' || call.kind === 'plan') return undefined;
  const options = { shell: true, cwd: agent.cwd, cancelSignal: agent.signal };
  const output = call.kind === 'shell' ? (await execa(call.command, options)).stdout : undefined;
  const event = ADAPTERS[agent.host].readEvent(buildSamplePayload(agent, { kind: 'before-tool', call, id: '' }));
  const edits = event?.kind === 'before-tool' && event.call.kind === 'edit' ? event.call.edits : [];
  for (const { edit, after } of proposeEdits(edits)) {
    rmSync(edit.path, { force: true });
    if (after !== undefined) writeProjectFile((edit.kind === 'patch' && edit.moveTo) || edit.path, after);
  }
  await sleep(WORKING_MS, undefined, agent);
  return output;
}
