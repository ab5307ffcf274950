import { randomUUID } from 'node:crypto';
import { execa } from 'execa';
import type { HostCall } from '../actions.ts';
import { joinText, type Driver, type Launch } from './driver.ts';
import { findCli } from './pinned-clis.ts';
import { addSettings } from './settings.ts';
import type { ModelReply, News } from './thread.ts';

type Text = string | { text?: string; encrypted_content?: string }[];
type Tool = { name: string; namespace?: string; tools?: Tool[] };
type Item = { type?: string; role?: string; content?: Text; output?: Text; tools?: Tool[] };

const CONFIG = '.codex/config.toml';

export function createCodexDriver(): Driver {
  // Codex may put context before the model's last item, so news is found by counting.
  const itemsSeen = new Map<string, number>();
  return {
    async prepare(launch) {
      const { project, modelUrl, interactive, prompts, prompt, args } = launch;
      addSettings(project.world.home, CONFIG, {
        model_provider: 'scripted',
        model_providers: {
          scripted: { name: 'scripted', base_url: modelUrl, request_max_retries: 0, stream_max_retries: 0 },
        },
        sandbox_mode: 'workspace-write',
        // The scratch home lies under /tmp, and must be as far out of reach as a real one.
        sandbox_workspace_write: { exclude_slash_tmp: true },
        check_for_update_on_startup: false,
        analytics: { enabled: false },
        otel: { metrics_exporter: 'none' },
        features: { plugins: false, apps: false, daemon_auto_start: false, daemon_updates: false },
        projects: { [project.root]: { trust_level: 'trusted' } },
      });
      await trustHooks(launch);
      const mode = interactive
        ? ['--ask-for-approval', prompts ? 'on-request' : 'never']
        : ['exec', '--skip-git-repo-check'];
      // Agents that share a home each have their own model.
      const ownModel = ['-c', `model_providers.scripted.base_url="${modelUrl}"`];
      return {
        command: [findCli('codex'), ...mode, ...ownModel, ...args, ...(prompt === undefined ? [] : [prompt])],
        env: {},
      };
    },

    async respond({ url, body }, converse) {
      if (!url.endsWith('/responses') || !body.input) return undefined;
      const turn = JSON.parse(body.client_metadata?.['x-codex-turn-metadata'] ?? '{}');
      const { request_kind: kind = 'turn', thread_source: source = 'user', thread_id: thread } = turn;
      if (kind !== 'turn' || body.text?.format || !['user', 'subagent'].includes(source)) {
        return { events: toEvents({ text: 'ok' }, []) };
      }
      const items: Item[] = body.input;
      const news = readNews(items.slice(itemsSeen.get(thread)));
      itemsSeen.set(thread, items.length);
      const reply = await converse(news, source === 'subagent' ? thread : undefined);
      return { events: toEvents(reply, listTools([body, ...items])) };
    },

    delegate: (message) => ({
      tool: 'spawn_agent',
      input: { task_name: `part_${randomUUID().slice(0, 8)}`, message, fork_turns: 'none' },
    }),

    poll(result) {
      const cell = /^Script running with cell ID (\S+)/.exec(result)?.[1];
      return cell === undefined ? undefined : { tool: 'wait', input: { cell_id: cell } };
    },
  };
}

/** Does what a person does under "Hooks need review". Codex itself has to say what each hook's hash is. */
async function trustHooks({ project, isolate }: Launch): Promise<void> {
  const [program, ...args] = isolate([findCli('codex'), 'app-server']);
  const server = execa(program, args, {
    cwd: project.root,
    env: project.world.env(),
    extendEnv: false,
    timeout: 30_000,
  });
  const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 'hello', method: 'initialize', params: { clientInfo: { name: 'paqad-tests', version: '1' } } });
  for await (const line of server) {
    const { id, result } = JSON.parse(line);
    if (id === 'hello') {
      send({ method: 'initialized' });
      send({ id: 'hooks', method: 'hooks/list', params: { cwds: [project.root] } });
    }
    if (id !== 'hooks') continue;
    server.stdin.end();
    const hooks: { key: string; currentHash: string }[] = result.data[0].hooks;
    const state = Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
    addSettings(project.world.home, CONFIG, { hooks: { state } });
  }
}

function readNews(items: readonly Item[]): News {
  const outputs = items.filter(({ type }) => type?.endsWith('_output')).map(({ output }) => joinText(output));
  const messages = items.filter(({ content, role, type }) => content && role !== 'assistant' && type !== 'reasoning');
  return {
    result: outputs.length > 0 ? outputs.join('\n') : undefined,
    context: messages.map(({ content }) => readContent(content)),
  };
}

/** A message between agents is marked as encrypted, but holds what the scripted model wrote. */
function readContent(content: Text = ''): string {
  return joinText(
    Array.isArray(content) ? content.map((part) => ({ text: part.text ?? part.encrypted_content })) : content,
  );
}

function listTools(holders: readonly { tools?: Tool[] }[]): Tool[] {
  const offered = holders.flatMap(({ tools }) => tools ?? []);
  return offered.flatMap<Tool>((entry) => entry.tools?.map(({ name }) => ({ name, namespace: entry.name })) ?? entry);
}

function toEvents({ text, call }: ModelReply, tools: readonly Tool[]): object[] {
  const response = { id: `resp_${randomUUID()}`, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } };
  const items = [
    ...(text === undefined ? [] : [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }]),
    ...(call ? [toCallItem(call, tools)] : []),
  ];
  return [
    { type: 'response.created', response },
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response },
  ];
}

/** In code mode, the model reaches most tools only from a script that it gives to `exec`. */
function toCallItem({ tool: name, input }: HostCall, tools: readonly Tool[]): object {
  const offered = tools.find((tool) => tool.name === name);
  if (!offered && name !== 'exec') {
    return toCallItem({ tool: 'exec', input: `text(await tools.${name}(${JSON.stringify(input)}));` }, tools);
  }
  const head = { call_id: `call_${randomUUID()}`, name, namespace: offered?.namespace };
  if (typeof input === 'string') return { type: 'custom_tool_call', ...head, input };
  return { type: 'function_call', ...head, arguments: JSON.stringify(input) };
}
