import { test } from 'vitest';
import { ORM_WIPE } from '../../src/guard/code/judge.ts';
import { DESTRUCTIVE_COMMANDS } from '../../src/guard/commands/judge.ts';
import { PUBLISH_RULES } from '../../src/guard/commands/publishing.ts';
import { RESET_SCRIPT } from '../../src/guard/commands/scripts.ts';
import { UNREAD_RULES } from '../../src/guard/commands/unread.ts';
import { BY_WORDING } from '../../src/guard/commands/wording.ts';
import { NO_VERIFY } from '../../src/guard/git/hooks.ts';
import { DELETE_RULES } from '../../src/guard/files/deletes.ts';
import { OVERWRITE_RULES } from '../../src/guard/files/overwrites.ts';
import { TOOL_RULES } from '../../src/guard/files/tools.ts';
import { PUSH_RULES } from '../../src/guard/git/push.ts';
import { GIT_RULES } from '../../src/guard/git/rules.ts';
import { TOO_MUCH, UNCHECKED } from '../../src/guard/judge.ts';
import type { Hit } from '../../src/guard/scene.ts';
import { STORE_RULES } from '../../src/guard/sql/other-stores.ts';
import { SQL_RULES } from '../../src/guard/sql/statements.ts';
import { expectGeneratedSection, markdownTable } from './generated-section.ts';

test('the guard page lists every rule', async () => {
  const tables = [DELETE_RULES, OVERWRITE_RULES, TOOL_RULES, PUSH_RULES, SQL_RULES, STORE_RULES, UNREAD_RULES];
  const rules: Hit[] = [
    ...tables.flatMap((table) => Object.values(table)),
    ...GIT_RULES,
    ...DESTRUCTIVE_COMMANDS.map(({ id, reason }) => ({ rule: id, reason })),
    ...PUBLISH_RULES.map(({ id, reason }) => ({ rule: id, reason, plainAsk: true })),
    ORM_WIPE,
    BY_WORDING,
    NO_VERIFY,
    RESET_SCRIPT,
    TOO_MUCH,
    UNCHECKED,
  ];
  const rows = rules
    .sort((first, second) => (first.rule < second.rule ? -1 : 1))
    .map(({ rule, reason, plainAsk }) => [`\`${rule}\``, plainAsk ? `${reason} (always an ask)` : reason]);
  await expectGeneratedSection('docs/guard.md', 'rules', markdownTable(['Rule', 'The command'], rows));
});
