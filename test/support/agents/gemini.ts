import { joinText, takeLatest, type Driver } from './driver.ts';
import { findCli } from './pinned-clis.ts';
import { addSettings } from './settings.ts';
import type { ModelReply, News } from './thread.ts';

type Part = { text?: string; functionResponse?: { response: { error?: string; output?: string } } };
type Content = { role: string; parts: Part[] };
type Schema = { type?: string; enum?: unknown[]; properties?: Record<string, Schema> };

const FINISH_TOOL = 'complete_task';

export function createGeminiDriver(): Driver {
  return {
    async prepare({ project, modelUrl, interactive, prompts, prompt, args }) {
      addSettings(project.world.home, '.gemini/settings.json', {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      });
      addSettings(project.world.home, '.gemini/trustedFolders.json', { [project.root]: 'TRUST_FOLDER' });
      const mode = args.some((arg) => arg.startsWith('--approval-mode'))
        ? []
        : [`--approval-mode=${prompts ? 'default' : 'yolo'}`];
      const opening = prompt === undefined ? [] : [interactive ? '--prompt-interactive' : '--prompt', prompt];
      return {
        command: [findCli('gemini'), ...mode, ...args, ...opening],
        // Without a relaunch, the process that the test starts is the agent.
        env: { GEMINI_API_KEY: 'scripted-model', GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_CLI_NO_RELAUNCH: 'true' },
      };
    },

    async respond({ url, body }, converse) {
      if (url.includes(':countTokens')) return { json: { totalTokens: 1 } };
      if (!/generateContent/i.test(url)) return undefined;
      const contents: Content[] = body.contents;
      const tools: { name: string }[] = (body.tools ?? []).flatMap((group: any) => group.functionDeclarations ?? []);
      const subagentKey = tools.some(({ name }) => name === FINISH_TOOL) ? findTask(contents) : undefined;
      const reply =
        tools.length > 0 ? await converse(readNews(contents), subagentKey) : answerSideRequest(body.generationConfig);
      const json = toCandidates(reply, Math.ceil(JSON.stringify(body).length / 4));
      return url.includes(':streamGenerateContent') ? { events: [json] } : { json };
    },

    delegate: (prompt) => ({ tool: 'invoke_agent', input: { agent_name: 'generalist', prompt } }),
    finishSubagent: { tool: FINISH_TOOL, input: { result: { response: 'Done.' } } },
  };
}

function findTask(contents: readonly Content[]): string {
  const firstReply = contents.findIndex(({ role }) => role === 'model');
  return joinText(contents.slice(0, firstReply === -1 ? undefined : firstReply).flatMap(({ parts }) => parts));
}

function readNews(contents: readonly Content[]): News {
  const parts = takeLatest(contents, ({ role }) => role === 'model').flatMap((content) => content.parts);
  const response = parts.find((part) => part.functionResponse)?.functionResponse?.response;
  return {
    result: response && (response.error ?? response.output ?? JSON.stringify(response)),
    context: parts.flatMap(({ text }) => text ?? []),
  };
}

/** Model routing and loop checks offer no tools, and want JSON that fits a schema. */
function answerSideRequest(config?: { responseJsonSchema?: Schema; responseSchema?: Schema }): ModelReply {
  const schema = config?.responseJsonSchema ?? config?.responseSchema;
  return { text: schema ? JSON.stringify(fillSchema(schema)) : 'ok' };
}

function fillSchema({ type = 'string', enum: choices, properties }: Schema): unknown {
  if (properties) return Object.fromEntries(Object.entries(properties).map(([key, part]) => [key, fillSchema(part)]));
  const plainest: Record<string, unknown> = { object: {}, array: [], boolean: false, integer: 1, number: 0 };
  return choices?.[0] ?? plainest[type.toLowerCase()] ?? 'ok';
}

/** Gemini CLI keeps a summary only when it is shorter than the prompt was. */
function toCandidates({ text, call }: ModelReply, promptTokenCount: number): object {
  const parts = [
    ...(text === undefined ? [] : [{ text }]),
    ...(call ? [{ functionCall: { name: call.tool, args: call.input } }] : []),
  ];
  return {
    candidates: [{ index: 0, finishReason: 'STOP', content: { role: 'model', parts } }],
    usageMetadata: { promptTokenCount, candidatesTokenCount: 1, totalTokenCount: promptTokenCount + 1 },
  };
}
