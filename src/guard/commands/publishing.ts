import type { CommandRule } from './pattern.ts';

export const PUBLISH_RULES: readonly CommandRule[] = [
  {
    id: 'package.publish',
    reason: 'Publishes a package, which cannot be taken back',
    patterns: [
      'npm|pnpm|yarn|bun|deno|jsr|lerna|changeset|cargo|poetry|uv|hatch|flit|pdm|rye|maturin|vsce|ovsx|wasm-pack publish',
      'yarn npm publish',
      'yarn workspaces? ** publish',
      'twine|maturin|cabal|stack|conan|luarocks upload',
      'setup\\.py ** upload',
      'gem|nuget|choco push',
      'rake release',
      'dotnet nuget push',
      'mvnw? ** deploy|release:perform',
      'gradlew?|sbt ** (.*:)?publish(?!.*Local).*',
      'mix hex\\.publish',
      'dart|flutter pub publish !-n',
      'pod trunk push',
      'semantic-release|release-it|np !-d !--version !--preview',
      'goreleaser release !--snapshot',
      'cargo release -x|--execute',
    ],
  },
];
