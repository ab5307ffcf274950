import { expect, test } from 'vitest';
import { cleanEnvironment, dropCredentials } from '../../src/trust/environment.ts';

const fill = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, 'value']));
const AGENT = fill(
  'ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_CUSTOM_HEADERS CLAUDE_CODE_OAUTH_TOKEN OPENAI_API_KEY CODEX_API_KEY GEMINI_API_KEY GOOGLE_API_KEY AWS_BEARER_TOKEN_BEDROCK',
);
const PROJECT = fill('NPM_TOKEN DATABASE_PASSWORD AWS_SECRET_ACCESS_KEY');
const HARMLESS = fill('PATH HOME CODEX_HOME CLAUDE_CODE_MAX_OUTPUT_TOKENS GIT_CONFIG_KEY_0');

test("a project's commands lose the agents' keys and keep everything else", () => {
  expect(cleanEnvironment({ ...AGENT, ...PROJECT, ...HARMLESS })).toEqual({ ...PROJECT, ...HARMLESS });
});

test('rule scripts lose every credential', () => {
  expect(dropCredentials({ ...AGENT, ...PROJECT, ...HARMLESS })).toEqual(HARMLESS);
});
