import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { VERSION } from '../../src/setup/self.ts';
import { Folder } from './folder.ts';
import { BUNDLE, type World } from './world.ts';

export type Registry = {
  readonly url: string;
  readonly requests: readonly string[];
  /** Keeps every request waiting until the result is called. */
  hold(): () => void;
};

/** This build as a package of another name and version. */
export function makeRelease(world: World, name: string, version: string): Folder {
  const release = new Folder(world.path(`release-${version}`));
  cpSync(dirname(BUNDLE), release.path('dist'), { recursive: true, filter: (path) => !path.endsWith('cache') });
  const quoted = new RegExp(`(?<=["'\`])${VERSION.replaceAll('.', '\\.')}(?=["'\`])`, 'g');
  for (const file of readdirSync(release.root, { recursive: true, encoding: 'utf8' }))
    if (file.endsWith('js')) release.write({ [file]: release.read(file).replace(quoted, version) });
  release.write({ 'package.json': JSON.stringify({ name, version, bin: { paqad: 'dist/paqad.cjs' } }) });
  return release;
}

/** Serves one release on loopback, as the registry of the world's user. Global installs go to the world's `prefix`. */
export async function serveRelease(world: World, name: string, version: string): Promise<Registry> {
  const requests: string[] = [];
  let released: Promise<unknown> = Promise.resolve();
  let tarball = Buffer.alloc(0);
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? '');
    requests.push(path);
    const manifest = { name, version, bin: { paqad: 'dist/paqad.cjs' }, dist: { tarball: `${url}release.tgz` } };
    const listing = JSON.stringify({ name, 'dist-tags': { latest: version }, versions: { [version]: manifest } });
    const body = { [`/${name}`]: listing, '/release.tgz': tarball }[path];
    void released.then(() => response.writeHead(body ? 200 : 404).end(body ?? '{}'));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  world.onClose(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  world.home.write({ '.npmrc': `registry=${url}\nprefix=${world.path('prefix')}\nupdate-notifier=false\n` });
  const release = makeRelease(world, name, version);
  const packed = await world.run(['npm', 'pack', '--silent'], { cwd: release.root });
  tarball = readFileSync(release.path(packed.stdout));
  return {
    url,
    requests,
    hold() {
      let letGo = (): void => {};
      released = new Promise<void>((resolve) => (letGo = resolve));
      return letGo;
    },
  };
}
