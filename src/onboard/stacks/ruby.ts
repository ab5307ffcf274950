import type { ProjectFiles, Stack } from './stack.ts';

export function detectRuby({ has, read }: ProjectFiles): Stack | undefined {
  if (!has('Gemfile')) return undefined;
  const uses = (gem: string): boolean => new RegExp(`^\\s*gem\\s+["']${gem}["'-]`, 'm').test(read('Gemfile'));
  return {
    ecosystem: 'ruby',
    tool: 'bundler',
    frameworks: has('bin/rails') ? ['rails'] : [],
    commands: {
      test:
        ((uses('rspec') || has('.rspec')) && 'bundle exec rspec') ||
        (has('bin/rails') && 'bin/rails test') ||
        (has('Rakefile') && has('test') && 'bundle exec rake test'),
      lint: (uses('rubocop') || has('.rubocop.yml')) && 'bundle exec rubocop',
    },
  };
}
