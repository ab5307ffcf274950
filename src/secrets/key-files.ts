import { basename } from 'node:path';
import { realPath } from '../project/checkout.ts';
import { readText, statIfExists } from '../state/files.ts';

const ENV_FILE = /^\.env(?:[._-].*)?$|.\.env(?:\.local)?$|^\.dev\.vars$/i;
const SAMPLE = /(?:^|[._-])(?:examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|skel|stub|j2)(?:$|[._-])/i;
const NOT_DATA = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|mdx?|html|pub|enc|gpg|age|vault)$/i;
const KEY_NAME =
  /^id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*(?:\.(?:bak|old))?$|_(?:rsa|ecdsa|ed25519)(?:_key)?$|\.(?:p12|pfx|ppk|p8|jks|keystore)$|^\.(?:netrc|pgpass|git-credentials|pypirc|vault-token)$|^application_default_credentials\.json$/i;
const KEY_PLACE =
  /\/(?:\.ssh(?:\/(?!config|known_hosts|authorized_keys|allowed_signers)[^/]*)?|\.aws(?:\/credentials)?|\.gnupg(?:\/private-keys.*)?|\.kube\/config|\.docker\/config\.json|\.config\/gh\/hosts\.yml|\.cargo\/credentials(?:\.toml)?)$/;
const PUBLIC_NAME =
  /(?:^|[._-])(?:pub|public|pubkey|publickey|certs?|certificate|ca|cacert|crt|csr|chain|fullchain|bundle)[._-]/i;
const PUBLIC_CONTENT = /-----BEGIN [A-Z ]*(?:CERTIFICATE|PUBLIC KEY|PARAMETERS)|^ssh-/;
const MAX_PEEK_BYTES = 1024 * 1024;

/** Whether a path, or a pattern for paths, names a `.env` file or a key. A link counts as what it leads to. */
export function isKeyFile(path: string): boolean {
  try {
    return isKeyByItsName(path) || isKeyByItsName(realPath(path));
  } catch {
    // What paqad may not look at is judged by the name alone.
    return ENV_FILE.test(basename(path)) || KEY_NAME.test(basename(path)) || KEY_PLACE.test(path);
  }
}

function isKeyByItsName(path: string): boolean {
  const name = basename(path).replace(/^\*(?=\.env)|(?<=.)\*+$/g, '');
  if (SAMPLE.test(name) || NOT_DATA.test(name) || path.includes('/node_modules/')) return false;
  // A Python virtual environment is often a folder called `.env`.
  if (ENV_FILE.test(name)) return !statIfExists(path)?.isDirectory();
  if (KEY_NAME.test(name) || KEY_PLACE.test(path)) return true;
  if (name === '.npmrc') return /_(?:authToken|auth|password) *= *["']?[^\s$"']/.test(peek(path) ?? '');
  if (/(?:credentials|service[-_]?account|adminsdk|client_secret|key).*\.json$/i.test(name)) {
    return /"(?:private_key|client_secret|refresh_token)": *"[^"]{20}/.test(peek(path) ?? '');
  }
  if (!/\.(?:pem|key)$/i.test(name)) return false;
  const content = peek(path);
  if (content === undefined) return !PUBLIC_NAME.test(name);
  return content.includes('PRIVATE KEY') || !(PUBLIC_CONTENT.test(content) || PUBLIC_NAME.test(name));
}

function peek(path: string): string | undefined {
  const stats = statIfExists(path);
  return stats?.isFile() && stats.size <= MAX_PEEK_BYTES ? readText(path) : undefined;
}
