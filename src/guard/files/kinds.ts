import type { Invocation } from '../../shell/analysis.ts';
import { parseOptions } from '../../shell/options.ts';

// What a path's name says about it. Paths here use forward slashes.

/** Installed or cached by a tool that can do it again. What lies inside is not the user's, whatever its name. */
const REINSTALLED =
  /^(?:node_modules|bower_components|jspm_packages|\.pnpm-store|\.?venv(?:[\d_-][\w.-]*)?|site-packages|__pycache__|__pypackages__|\.[\w-]*cache|\.(?:tox|nox|eggs|gradle|terraform|turbo|nx|vite|dart_tool|hypothesis|ipynb_checkpoints|nyc_output|stack-work)|.+\.egg-info|DerivedData)$/;

/** The same, but only where git ignores it: a project may also keep its own code under such a name. */
const DEPENDENCIES = /^(?:vendor|deps|Pods|Carthage|\.bundle|\.yarn|\.pnp.*|elm-stuff|\.m2|\.conda|\.pixi|\.direnv)$/;

const OUTPUT_FOLDER =
  /^(?:(?:.*[._-])?(?:builds?|dist|out|output|target|caches?|coverage|generated|gen|compiled|tmp|temp|logs?|reports?|artifacts)(?:[._-].*)?|obj|htmlcov|_site|storybook-static|test-results|TestResults|bazel-.+|CMakeFiles|staticfiles|\.(?:next|nuxt|svelte-kit|astro|angular|docusaurus|expo|vercel|netlify|serverless|aws-sam|swc|cxx|react-router|vinxi|nitro|contentlayer))$/i;

/** Output only where the folder itself is ignored: `public/uploads` is not. */
const SOMETIMES_OUTPUT = /^(?:bin|lib|es|esm|cjs|types|pkg|debug|release|site|public|www|docs?|assets|packs)$/i;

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
  /^(?:\.cache(?:\/|$)|Library\/Caches\/.|Library\/Developer\/Xcode\/DerivedData|\.npm(?:\/|$)|\.pnpm-store|\.yarn\/(?:berry\/)?cache|\.bun\/install\/cache|\.gradle\/caches|\.m2\/repository|\.cargo\/(?:registry|git)|go\/pkg\/mod|\.nuget\/packages|\.composer\/cache|\.node-gyp|\.pub-cache)/;

export const SYSTEM_FOLDER =
  /^\/(?:private\/)?(?:(?:etc|bin|sbin|lib\w*|boot|dev|System|Library|root|home|Users|opt|srv|var(?:\/lib|\/log)?|usr(?:\/(?:s?bin|lib\w*|share))?)|home\/[^/]+|Users\/[^/]+)?$/;

const SYSTEM_CACHE = /^\/var\/(?:lib\/apt\/lists|cache\/[^/]+)(?:\/|$)/;

/** Secrets, keys and databases: no build makes them again. */
export function isPrecious(path: string): boolean {
  const name = lastName(path);
  return PRECIOUS.test(name) && !TEMPLATE.test(name);
}

// Below, `path` is relative to its checkout, and `ignored` is the part of it that an ignore pattern matches.

export function isReinstalled(path: string, ignored?: string): boolean {
  return path.split('/').some((name) => REINSTALLED.test(name)) || DEPENDENCIES.test(lastName(ignored ?? ''));
}

/** Build output and temporary files. A folder of this kind may still hold something precious. */
export function isOutput(path: string, ignored?: string): boolean {
  if (TEMPORARY_FILE.test(lastName(path)) || TEMPORARY_FOLDER.test(path.split('/')[0] ?? '')) return true;
  if (ignored === undefined) return false;
  const isOutputFile = path === ignored && OUTPUT_FILE.test(lastName(path));
  // A pattern such as `build/*` matches the entries, and leaves the name to their folder.
  return (
    isOutputFile ||
    SOMETIMES_OUTPUT.test(lastName(ignored)) ||
    ignored
      .split('/')
      .slice(-2)
      .some((name) => OUTPUT_FOLDER.test(name))
  );
}

export function isMachineCache(path: string, belowHome: string | undefined): boolean {
  return belowHome === undefined ? SYSTEM_CACHE.test(path) : HOME_CACHE.test(belowHome);
}

/** For paths of which git says nothing: only the names that nobody gives to their own work. */
export function isDisposableByName(path: string): boolean {
  if (isPrecious(path) || path.split('/').includes('..')) return false;
  const name = lastName(path.replace(/[/*]+$/, ''));
  return (
    isReinstalled(path) ||
    TEMPORARY_FILE.test(name) ||
    /^(?:dist|build|out|target|coverage|cache|\.next|\.nuxt)$/.test(name)
  );
}

function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `grep -E '(__pycache__|\.pyc$)'` */
export function keepsOnlyLitter({ program, args }: Invocation): boolean {
  const { operands, has } = parseOptions(args);
  const names = operands[0]?.replace(/[\\()$/]/g, '').split('|') ?? [];
  return program.endsWith('grep') && !has('-v --invert-match -e -f') && names.length > 0 && names.every(isLitter);
}

export function isLitter(name: string): boolean {
  return isReinstalled(name) || /\.(?:DS_Store|py[co])$/.test(name);
}
