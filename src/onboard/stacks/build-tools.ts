import { rewritesFiles } from '../../trust/rewrites.ts';
import type { ProjectFiles, Stack } from './stack.ts';

export function detectGo({ has }: ProjectFiles): Stack | undefined {
  if (!has('go.mod')) return undefined;
  const lint = has('.golangci.yml', '.golangci.yaml', '.golangci.toml') ? 'golangci-lint run' : 'go vet ./...';
  return { ecosystem: 'go', tool: 'go', commands: { test: 'go test ./...', lint, build: 'go build ./...' } };
}

export function detectRust({ has, read }: ProjectFiles): Stack | undefined {
  if (!has('Cargo.toml')) return undefined;
  const scope = /^\[workspace\]/m.test(read('Cargo.toml')) ? ' --workspace' : '';
  const commands = { test: `cargo test${scope}`, lint: `cargo clippy${scope}`, build: `cargo build${scope}` };
  return { ecosystem: 'rust', tool: 'cargo', commands };
}

export function detectMaven({ has }: ProjectFiles): Stack | undefined {
  if (!has('pom.xml')) return undefined;
  const maven = has('mvnw') ? './mvnw' : 'mvn';
  const commands = { test: `${maven} -B test`, build: `${maven} -B -DskipTests package` };
  return { ecosystem: 'maven', tool: 'maven', commands };
}

export function detectGradle({ has }: ProjectFiles): Stack | undefined {
  if (!has('build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts')) return undefined;
  const gradle = has('gradlew') ? './gradlew' : 'gradle';
  return { ecosystem: 'gradle', tool: 'gradle', commands: { test: `${gradle} test`, build: `${gradle} assemble` } };
}

export function detectMake({ read }: ProjectFiles): Stack | undefined {
  const makefile = read('GNUmakefile') || read('makefile') || read('Makefile');
  if (!makefile) return undefined;
  const run = (...targets: string[]): string | undefined => {
    const target = targets.find((name) => findRule(makefile, name) && !reachesRewrite(makefile, name));
    return target && `make ${target}`;
  };
  const commands = { test: run('test', 'check'), lint: run('lint'), typecheck: run('typecheck'), build: run('build') };
  return { ecosystem: 'make', tool: 'make', commands };
}

function reachesRewrite(makefile: string, target: string): boolean {
  const reached = new Set([target]);
  for (const name of reached) {
    const [, needs = '', recipe = ''] = findRule(makefile, name) ?? [];
    if (rewritesFiles(recipe.replaceAll('\t@', '\t'))) return true;
    for (const need of needs.match(/[\w-]+/g) ?? []) reached.add(need);
  }
  return false;
}

function findRule(makefile: string, target: string): RegExpExecArray | null {
  return new RegExp(`^${target} *:(?!:?=)(.*)((?:\\r?\\n\\t.*)*)`, 'm').exec(makefile);
}
