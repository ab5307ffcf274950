import { quoteWord } from '../../entry/paqad-command.ts';
import { seeThroughLaunchers } from '../commands/judge.ts';
import { matchesPattern } from '../commands/pattern.ts';
import type { Hit, Scene } from '../scene.ts';
import { judgeSql } from '../sql/statements.ts';
import { listStrings, maskCode, readLiteral, sliceArguments } from './mask.ts';

export const ORM_WIPE: Hit = {
  rule: 'code.database-wipe',
  reason: 'Deletes every row of a table, or the tables themselves',
};

export const INTERPRETERS = [
  '(python|pypy|ruby|perl|php)[\\d.]*|node|nodejs|deno|bun|tsx|ts-node|[gm]?awk',
  'rails runner|r|console|c',
  'manage\\.py|django-admin|flask shell(_plus)?',
  'artisan tinker',
];

const CODE_OPTION = /^(?:-[a-zA-Z]*[ceEpr]|--(?:eval|print|command|execute)|eval|runner|r)$/;

/** Each ends where the call's arguments begin. */
const CALLS = {
  deleteTree:
    /\b(?:rmtree|remove_tree|remove_dir|remove_entry(?:_secure)?|rimraf(?:Sync|\.sync)?|emptyDir(?:Sync)?|deleteDirectory|(?<!Deno\.)removeSync)(?:\s*\(| +(?=["'$]))|\brm_rf?[( ]/g,
  deleteOne:
    /\b(?:rm(?:dir)?(?:Sync)?|unlink(?:Sync)?|(?:os|Deno|"\))\.remove(?:Sync)?|File\.delete|rm_f)(?:\s*\(| +(?=["'$]|glob))/g,
  shell:
    /(?<!\/[a-z]{0,3}\.)\b(?:system|popen|Popen|exec(?:File)?(?:Sync)?|spawn(?:Sync)?|shell_exec|passthru|run|call|check_call|check_output|getoutput)(?:\s*\(| +(?=["']))/g,
  sql: /\b(?:execute(?:script)?|exec|query|raw|run|prepare|statement|unprepared|executeRaw(?:Unsafe)?)(?:\s*\(| +(?=["'])|(?="))/g,
};

/** Where a loop gets the paths that it deletes. */
const LISTING = /\b(i?glob|globSync|listdir|readdirSync)[( ]["']([\w./*?-]+)["']/;

const WIPES =
  /\b[A-Z]\w*(?:\.all|\.unscoped)?\.(?:delete_all|destroy_all|update_all)\b|\.objects(?:\.all\(\))?\.(?:delete|update)\(|::(?:table\([^()]*\)|query\(\))->(?:delete|update)\(|\.sync\(\{ ?force: ?true|\.(?:drop_all|dropDatabase|flushall|flushdb|drop_database)\(|(?:::|\)->)truncate\(\)|\.query(?:\(\w+\))?\.delete\(\)|\.deleteMany\(\s*(?:\{\s*\})?\s*\)|Schema::drop/;

/** Reads the code that an interpreter is given on the line, and judges what it deletes or runs like any command. */
export async function judgeInlineCode(scene: Scene): Promise<Hit[]> {
  const { invocation } = scene;
  const { program, args, stdin } = invocation;
  if (/^(?:pwsh|powershell|cmd)(?:\.exe)?$/i.test(program)) return judgeWindowsDelete(scene);
  const commands = [invocation, seeThroughLaunchers(invocation)];
  if (!INTERPRETERS.some((pattern) => commands.some((command) => matchesPattern(pattern, command)))) return [];
  const given = args.flatMap((arg, index) =>
    program.endsWith('awk') || CODE_OPTION.test(args[index - 1] ?? '')
      ? arg
      : (/^--(?:eval|command|execute)=(.*)/s.exec(arg)?.[1] ?? []),
  );
  const code = [...given, stdin ?? ''].join('\n');
  const masked = maskCode(code, /^(?:node|deno|bun|ts|php)/.test(program) ? '//' : '#');
  const findCalls = (pattern: RegExp): string[] =>
    [...masked.matchAll(pattern)].map((match) => sliceArguments(code, masked, match.index + match[0].length));

  const remove = (call: string, recursive: boolean): string => {
    const path = readLiteral(call, code);
    const [, lister, listed] = (path === undefined && LISTING.exec(code)) || [];
    if (listed) return `rm ${recursive ? '-r' : ''} -- ${listed}${lister?.includes('glob') ? '' : '/*'}`;
    return `rm ${recursive ? '-r' : ''} -- ${path === undefined ? '"$COMPUTED_PATH"' : quoteWord(path)}`;
  };
  const lines = [
    ...findCalls(CALLS.deleteTree).map((call) => remove(call, true)),
    ...findCalls(CALLS.deleteOne).map((call) => remove(call, /recursive["']?\s*:\s*(?:true|!0|1)/.test(call))),
    ...[...code.matchAll(/Path\((["'][^"']*["'])\)\.unlink\(/g)].flatMap((match) =>
      masked[match.index] === 'P' ? remove(match[1] ?? '', false) : [],
    ),
    ...findCalls(CALLS.shell).map(spellCommand),
    ...(/^(?:ruby|perl|php)/.test(program)
      ? [...code.matchAll(/`([^`]*)`/g)].flatMap((match) => (masked[match.index] === '"' ? (match[1] ?? '') : []))
      : []),
  ];
  const statements = code.includes(':memory:')
    ? []
    : findCalls(CALLS.sql).flatMap((call) => listStrings(call).slice(0, 1));
  const hits = statements.flatMap((sql) => judgeSql(sql, 'standard', scene.rowThreshold));
  for (const line of new Set(lines)) hits.push(...(await scene.judgeNested(line, invocation.cwd)));
  return WIPES.test(masked) ? [ORM_WIPE, ...hits] : hits;
}

/** A list of words, or one string for a shell. What is joined on to the string is unknown. */
function spellCommand(call: string): string {
  const strings = listStrings(call);
  if (/^\[|^(["'])[\w/.-]+\1\s*,\s*[["']/.test(call)) {
    const endsInName = /,\s*[\w.]+(?:\(.*\))?\s*\]/.test(call);
    return [...strings.map(quoteWord), endsInName ? '"$COMPUTED_PATH"' : ''].join(' ');
  }
  const [first = ''] = strings;
  return first.replace(/[$#]?\{[^}]*\}|%s|(?<= )$/g, '$COMPUTED_PATH');
}

async function judgeWindowsDelete({ invocation: { args, cwd }, judgeNested }: Scene): Promise<Hit[]> {
  const rest = /(?:^|[;|]|[-/]c(?:ommand)? )\s*(?:Remove-Item|ri|rm|rd|rmdir|del) ([^;|]*)/i.exec(args.join(' '))?.[1];
  const words = rest?.match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
  if (!words.some((word) => /^(?:-r\w*|\/s)$/i.test(word))) return [];
  const paths = words.filter((word) => !/^(?:-\w+|\/\w|SilentlyContinue)$/.test(word));
  return judgeNested(
    `rm -r -- ${
      paths
        .join(' ')
        .replaceAll('\\', '/')
        .replace(/\b[A-Z]:/g, '') || '"$PIPED_PATHS"'
    }`,
    cwd,
  );
}
