// What a path's name says about it. Paths here use forward slashes.

/** Installed or cached by a tool that can do it again. What lies inside is not the user's, whatever its name. */
const REINSTALLED =
  /^(?:node_modules|bower_components|jspm_packages|\.pnpm-store|\.?venv[\w.-]*|site-packages|__pycache__|__pypackages__|\.[\w-]*cache|\.(?:tox|nox|eggs|gradle|terraform|turbo|nx|vite|dart_tool|hypothesis|ipynb_checkpoints|nyc_output|stack-work)|.+\.egg-info|DerivedData)$/;

/** The same, but only where git ignores it: a project may also keep its own code under such a name. */
const DEPENDENCIES =
  /^(?:vendor|deps|Pods|Carthage|env|\.bundle|\.yarn|\.pnp.*|elm-stuff|\.m2|\.conda|\.pixi|\.direnv)$/;

const OUTPUT_FOLDER =
  /^(?:(?:.*[._-])?(?:build|builds|dist|out|output|target|cache|caches|coverage|generated|gen|compiled|tmp|temp|logs?|reports?|artifacts)(?:[._-].*)?|bin|obj|lib|es|esm|cjs|debug|release|htmlcov|_?site|public|storybook-static|test-results|TestResults|bazel-.+|CMakeFiles|staticfiles|\.(?:next|nuxt|svelte-kit|astro|angular|docusaurus|expo|vercel|netlify|serverless|aws-sam|swc|cxx|react-router|vinxi|nitro|contentlayer))$/i;

const OUTPUT_FILE =
  /\.(?:[cm]?js|css|map|d\.[cm]?ts|html|a|so|dylib|dll|exe|wasm|jar|war|whl|tgz|vsix|apk|lcov|prof|out|lock|pb\.go)$|^(?:package-lock\.json|pnpm-lock\.yaml|coverage\.\w+|junit\.xml)$/;

const TEMPORARY_FILE =
  /\.(?:log(?:\.\d+)?(?:\.gz)?|tmp|temp|bak|orig|rej|sw[op]|pid|py[co]|o|class|tsbuildinfo|cache)$|~$|^(?:\.DS_Store|Thumbs\.db|nohup\.out|\.coverage(?:\..+)?|\.eslintcache)$/;

const TEMPORARY_FOLDER = /^(?:\.?te?mp|coverage|htmlcov)$/;

const PRECIOUS =
  /^(?:\.env(?:\..+)?|.+\.env|\.envrc|\.dev\.vars|id_(?:rsa|dsa|ecdsa|ed25519)|(?:secrets?|credentials)\.(?:json|ya?ml|toml)|PG_VERSION|ibdata1|WiredTiger)$|\.(?:pem|key|p12|pfx|jks|keystore|kdbx|db|db3|sqlite3?|duckdb|mdb|rdb|tfstate|tfvars)$|\.(?:db|sqlite3?)-wal$/i;

const TEMPLATE = /[.-](?:example|sample|template|dist|defaults)(?:\.|$)/i;

/** Folders below the home folder that hold only downloads and compiled files. */
const HOME_CACHE =
  /^(?:\.cache\/.|Library\/Caches\/.|Library\/Developer\/Xcode\/DerivedData|\.npm(?:\/|$)|\.pnpm-store|\.yarn\/(?:berry\/)?cache|\.bun\/install\/cache|\.gradle\/caches|\.m2\/repository|\.cargo\/(?:registry|git)|go\/pkg\/mod|\.nuget\/packages|\.composer\/cache|\.node-gyp|\.pub-cache)/;

const SYSTEM_CACHE = /^\/var\/(?:lib\/apt\/lists|cache\/[^/]+)(?:\/|$)/;

/** Secrets, keys and databases: no build makes them again. */
export function isPrecious(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return PRECIOUS.test(name) && !TEMPLATE.test(name);
}

/** `path` is relative to its checkout, so that the folders above the checkout say nothing. */
export function isReinstalled(path: string, ignored: boolean): boolean {
  return path.split('/').some((name) => REINSTALLED.test(name) || (ignored && DEPENDENCIES.test(name)));
}

/** Build output and temporary files. A folder of this kind may still hold something precious. */
export function isOutput(path: string, ignored: boolean): boolean {
  const names = path.split('/').filter(Boolean);
  const last = names.at(-1) ?? '';
  if (TEMPORARY_FILE.test(last) || names.some((name) => TEMPORARY_FOLDER.test(name))) return true;
  return ignored && (OUTPUT_FILE.test(last) || names.some((name) => OUTPUT_FOLDER.test(name)));
}

export function isMachineCache(path: string, belowHome: string | undefined): boolean {
  return belowHome === undefined ? SYSTEM_CACHE.test(path) : HOME_CACHE.test(belowHome);
}

/** For paths that cannot be looked at: only the names that nobody gives to their own work. */
export function isDisposableByName(path: string): boolean {
  if (isPrecious(path) || path.split('/').includes('..')) return false;
  const last =
    path
      .replace(/[/*]+$/, '')
      .split('/')
      .at(-1) ?? '';
  return (
    isReinstalled(path, false) ||
    TEMPORARY_FILE.test(last) ||
    /^(?:dist|build|target|coverage|cache|\.next)$/.test(last)
  );
}
