const PROSE = /\.(?:md|mdx|markdown|mdown|rst|adoc)$/i;
const NOTICE = /(?:^|\/)(?:README|CHANGELOG|CONTRIBUTING|LICEN[CS]E|NOTICE|AUTHORS)(?:\.txt)?$/;
const DOCS_ASSET =
  /^docs?\/(?:.*\/)?(?!CMakeLists|requirements)[^/]*\.(?:txt|png|jpe?g|gif|webp|svg|pdf|mmd|puml|drawio)$/i;
// What git ignores needs no stages, so its list of exclusions is source, as a .gitignore is.
const TOOL_FILE =
  /^\.(?:paqad|git(?!\/info\/exclude$)|claude|codex|gemini|junie|cursor|windsurf|windsurfrules|continue|aider|aiassistant)(?:\/|$)/;
const PLAN = /(?:^|\/)(?:plans?|specs?)(?:\/|\.\w+$)|\.(?:plan|spec)\.\w+$/i;

/** Whether a path from a checkout's root needs stages. Tests, lockfiles and code under `docs/` do. */
export function isSourcePath(relative: string): boolean {
  return !TOOL_FILE.test(relative) && !isProse(relative) && !/^(?:\.\.(?:\/|$)|\/|[a-z]:[\\/])/i.test(relative);
}

/** Whether an edit there keeps the documentation in step with a change, which a plan does not. */
export function isDocumentationPath(relative: string): boolean {
  return isProse(relative) && !TOOL_FILE.test(relative) && !PLAN.test(relative);
}

function isProse(relative: string): boolean {
  return PROSE.test(relative) || NOTICE.test(relative) || DOCS_ASSET.test(relative);
}
