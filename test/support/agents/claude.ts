import { randomUUID } from 'node:crypto';
import { read, write } from '../actions.ts';
import { toHostCall } from '../host-calls.ts';
import { joinText, takeLatest, type Driver } from './driver.ts';
import { findCli } from './pinned-clis.ts';
import { addSettings } from './settings.ts';
import type { ModelReply, News } from './thread.ts';

type Block = { type: string; text?: string; content?: string | Block[] };
type Message = { role: string; content: string | Block[] };

// No longer than the 20 characters by which Claude Code remembers an approved key.
const API_KEY = 'scripted-model';

export function createClaudeDriver(): Driver {
  return {
    async prepare({ project, modelUrl, interactive, prompts, prompt, args }) {
      addSettings(project.world.home, '.claude.json', {
        hasCompletedOnboarding: true,
        theme: 'dark',
        customApiKeyResponses: { approved: [API_KEY], rejected: [] },
        projects: { [project.root]: { hasTrustDialogAccepted: true } },
      });
      const mode = prompts ? ['--permission-mode=default'] : ['--permission-mode=acceptEdits', '--allowedTools=Bash'];
      const options = [...(interactive ? [] : ['--print']), ...mode, ...args];
      return {
        command: [findCli('claude'), ...options, ...(prompt === undefined ? [] : ['--', prompt])],
        env: {
          ANTHROPIC_API_KEY: API_KEY,
          ANTHROPIC_BASE_URL: modelUrl,
          CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
          DISABLE_AUTOUPDATER: '1',
          // Makes each request say whose it is.
          CLAUDE_CODE_GATEWAY_HINT_HEADERS: '1',
          // Otherwise some tools must be looked up before their first call.
          ENABLE_TOOL_SEARCH: 'false',
        },
      };
    },

    async respond({ url, headers, body }, converse) {
      if (url.includes('/count_tokens')) return { json: { input_tokens: 1 } };
      if (!url.startsWith('/v1/messages')) return undefined;
      const messages: Message[] = body.messages;
      const sender = headers['x-claude-code-request-class'];
      let reply: ModelReply = { text: sender === 'compaction' ? '<summary>Work so far.</summary>' : 'ok' };
      if (sender === 'main') reply = await converse(readNews(messages));
      if (sender === 'subagent') reply = await converse(readNews(messages), joinText(messages[0]?.content));
      const message = toMessage(reply, body.model);
      return body.stream ? { events: toEvents(message) } : { json: message };
    },

    delegate: (prompt) => ({
      tool: 'Agent',
      input: { description: 'Do a part', prompt, subagent_type: 'general-purpose', run_in_background: false },
    }),

    expand(step, project, thread) {
      if (step.kind === 'plan') {
        const file = /\/\S+\/plans\/\S+\.md/.exec(thread.received)?.[0];
        if (!file) throw new Error('plan() needs plan mode: pass args: ["--permission-mode=plan"].');
        return [toHostCall('claude-code', write(file, step.text), project), { tool: 'ExitPlanMode', input: {} }];
      }
      // Claude Code changes no file that it has not read.
      if ((step.kind !== 'write' && step.kind !== 'replace') || !project.has(step.path)) return undefined;
      return [read(step.path), step].map((action) => toHostCall('claude-code', action, project));
    },
  };
}

function readNews(messages: readonly Message[]): News {
  const blocks = takeLatest(messages, ({ role }) => role === 'assistant').flatMap(({ content }): Block[] =>
    typeof content === 'string' ? [{ type: 'text', text: content }] : content,
  );
  const result = blocks.find(({ type }) => type === 'tool_result');
  return { result: result && joinText(result.content), context: blocks.flatMap(({ text }) => text ?? []) };
}

function toMessage({ text, call }: ModelReply, model: string) {
  const id = randomUUID().replaceAll('-', '');
  const content = [
    ...(text === undefined ? [] : [{ type: 'text', text }]),
    ...(call ? [{ type: 'tool_use', id: `toolu_${id}`, name: call.tool, input: call.input }] : []),
  ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  return {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content,
    usage,
    stop_reason: call ? 'tool_use' : 'end_turn',
  };
}

function toEvents({ content, stop_reason, ...message }: ReturnType<typeof toMessage>): object[] {
  const blockEvents = content.flatMap((block, index) => {
    const [empty, delta] =
      'input' in block
        ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
        : [{ text: '' }, { type: 'text_delta', text: block.text }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message: { ...message, content: [] } },
    ...blockEvents,
    { type: 'message_delta', delta: { stop_reason }, usage: message.usage },
    { type: 'message_stop' },
  ];
}
