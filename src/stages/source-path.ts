const PROSE = /\.(?:md|mdx|markdown|mdown|rst|adoc)$/;
const NOTICE = /(?:^|\/)(?:README|CHANGELOG|CONTRIBUTING|LICEN[CS]E|NOTICE|AUTHORS)(?:\.txt)?$/;
const DOCS_ASSET =
  /^docs?\/(?:.*\/)?(?!cmakelists|requirements)[^/]*\.(?:txt|png|jpe?g|gif|webp|svg|pdf|mmd|puml|drawio)$/;
// What git ignores needs no stages, so its list of exclusions is source, as a .gitignore is.
const TOOL_FILE =
  /^\.(?:paqad|git(?!\/info\/exclude$)|claude|codex|gemini|junie|cursor|windsurf|windsurfrules|continue|aider|aiassistant)(?:\/|$)/;
const PLAN = /(?:^|\/)(?:plans?|specs?)(?:\/|\.\w+$)|\.(?:plan|spec)\.\w+$/i;

/** Whether a path from a checkout's root needs stages. Tests, lockfiles and code under `docs/` do. */
export function isSourcePath(relative: string): boolean {
  return !TOOL_FILE.test(relative) && !isProse(relative) && !/^(?:\.\.(?:\/|$)|\/|[a-zA-Z]:[\\/])/.test(relative);
}

/** Whether an edit there keeps the documentation in step with a change, which a plan does not. */
export function isDocumentationPath(relative: string): boolean {
  return isProse(relative) && !TOOL_FILE.test(relative) && !PLAN.test(relative);
}

function isProse(relative: string): boolean {
  // Patterns that ignore case take several times as long to compile, in every hook.
  const folded = relative.toLowerCase();
  return PROSE.test(folded) || NOTICE.test(relative) || (folded.startsWith('doc') && DOCS_ASSET.test(folded));
}
