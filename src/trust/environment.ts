const AGENT_VARIABLE = /^(?:ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|CODEX|GEMINI|OPENROUTER)_/i;
const CREDENTIAL = /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSPHRASE|CREDENTIALS?|HEADERS|AUTH)(?:_|$)/i;
// What the hosts accept, under names that are not their own, to reach a model.
const OTHER_CREDENTIALS = new Set([
  'GOOGLE_API_KEY',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'GOOGLE_CLOUD_ACCESS_TOKEN',
  'AWS_BEARER_TOKEN_BEDROCK',
  'MCP_CLIENT_SECRET',
]);

/** The environment for a project's commands: the given one without the agents' API keys and tokens. */
export function cleanEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return dropVariables(env, isAgentCredential);
}

/** For rule scripts, which only read files: also without anything else that is named like a credential. */
export function dropCredentials(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // Git refuses to run when one of its numbered settings is missing.
  return dropVariables(cleanEnvironment(env), (name) => CREDENTIAL.test(name) && !name.startsWith('GIT_CONFIG_KEY_'));
}

function isAgentCredential(name: string): boolean {
  return OTHER_CREDENTIALS.has(name.toUpperCase()) || (AGENT_VARIABLE.test(name) && CREDENTIAL.test(name));
}

function dropVariables(env: NodeJS.ProcessEnv, isDropped: (name: string) => boolean): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isDropped(name)));
}
