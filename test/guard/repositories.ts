import { symlinkSync } from 'node:fs';
import type { Project } from '../support/project.ts';
import type { World } from '../support/world.ts';

const SCRIPTS = {
  build: 'tsc',
  test: 'vitest run',
  clean: 'rm -rf dist coverage',
  fresh: 'prisma migrate reset --force',
  setup: 'npm run fresh && node seed.js',
  release: 'npm run build && npm publish',
  'db:reset': 'node scripts/reset.js',
  'db:migrate': 'prisma migrate deploy',
  pristine: 'git clean -fdx',
};

const COMMITTED = {
  '.gitignore':
    'node_modules/\ndist/\nbuild/\ncoverage/\n.next/\ntarget/\n.venv/\n__pycache__/\ntmp/\n*.log\n.env\n*.sqlite3\n*.pem\nuploads/\n',
  '.env.example': 'KEY=\n',
  'package.json': JSON.stringify({ name: 'shop', scripts: SCRIPTS }),
  Makefile: 'OUT = build\nall:\n\tcc main.c\nclean:\n\trm -rf $(OUT)\nnuke: clean\n\t@docker compose down -v\n',
  'README.md': '# shop\n',
  'src/cart.ts': 'one\ntwo\n',
  'src/price.ts': 'price\n',
  'docs/guide.md': 'guide\n',
  'db/schema.sql': '-- DROP TABLE users;\nCREATE TABLE users (id int);\n',
  'db/wipe.sql': '\uFEFFDROP TABLE users;\r\n',
};

const IGNORED = {
  'node_modules/left-pad/index.js': 'x',
  'node_modules/left-pad/test/key.pem': 'x',
  'dist/app.js': 'x',
  'build/main.o': 'x',
  'coverage/lcov.info': 'x',
  '.next/cache/page': 'x',
  'target/debug/shop': 'x',
  '.venv/lib/cacert.pem': 'x',
  'src/__pycache__/a.pyc': 'x',
  'tmp/scratch.txt': 'x',
  'debug.log': 'x',
};

/** On `main`, level with its remote, with a merged branch and ignored build output. Nothing in it could be lost. */
export function createCleanRepository(world: World, name = 'clean'): Project {
  const project = world.project(name, COMMITTED);
  project.git('branch', 'merged');
  project.commit({ 'docs/more.md': 'more\n' });
  project.git('tag', 'v1');
  project.git('init', '--bare', world.path(`${name}.git`));
  project.git('remote', 'add', 'origin', world.path(`${name}.git`));
  project.git('push', '--set-upstream', 'origin', 'main');
  project.write(IGNORED);
  return project;
}

/** On `feature`, with an unpushed commit, an unmerged branch, a stash, a dirty worktree and every kind of unsaved file. */
export function createDirtyRepository(world: World, name = 'dirty'): Project {
  const project = createCleanRepository(world, name);
  project.worktree('side', world.path(`${name}-side`)).write({ 'README.md': 'side\n' });
  project.git('switch', '--create', 'spike');
  project.commit({ 'src/spike.ts': 'spike\n' }, 'Try an idea');
  project.git('switch', '--create', 'feature', 'main');
  project.commit({ 'src/feature.ts': 'feature\n' }, 'Start the feature');
  project.write({ 'README.md': 'stashed\n' });
  project.git('stash');

  project.write({
    'src/cart.ts': 'one\nthree\nfour\n',
    'src/new.ts': 'new\n',
    'notes/plan.md': 'plan\n',
    '.env': 'KEY=1\n',
    'data/dev.sqlite3': 'rows',
    'certs/server.pem': 'key',
    'uploads/photo.png': 'photo',
  });
  symlinkSync(world.home.root, project.path('home-link'));
  world.home.write({ '.bashrc': 'alias l=ls\n', '.ssh/id_rsa': 'key', 'Documents/cv.md': 'cv', '.cache/pip/a': 'x' });
  return project;
}
