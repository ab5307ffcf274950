import type { HookContext } from '../hook/context.ts';
import { recordWrites } from '../overlap/editors.ts';
import type { Project } from '../project/project.ts';
import { plural } from '../text/format.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { attributeSpans } from './attribute.ts';
import { blameFile } from './blame.ts';
import { joinRenames } from './diff-snapshots.ts';
import { isOnlyIgnored } from './named-files.ts';
import { saveChange } from './saved-change.ts';
import type { Span } from './spans.ts';
import { locateStore } from './store.ts';
import type { CallEnd, CallStart } from './track.ts';

/** Saves what a command changed, for undo. In step mode the dashboard makes a card of the row. */
export async function reportCommand(
  context: HookContext,
  project: Project,
  span: Span & { readonly call: CallStart; readonly to: CallEnd },
  isStepping: boolean,
): Promise<void> {
  const { call, to } = span;
  const store = locateStore(project);
  const sessionKey = context.session.key;
  const { touches, failure } = await attributeSpans(store, sessionKey, [span], to);
  const blamed = [...touches.values()]
    .flatMap((own) => blameFile(own, own[0]?.after) ?? [])
    .filter((change) => !isOnlyIgnored(store, change));
  if (blamed.length === 0 && !failure) return;
  const surelyOwn = blamed.filter(({ blame }) => blame === 'session').map(({ path }) => path);
  recordWrites(project.root, context.session, surelyOwn);
  const files = call.snapshot && to.snapshot ? await joinRenames(store, blamed, call.snapshot, to.snapshot) : blamed;
  const label = `\`${call.summary}\``;
  const ref = saveChange(project, { kind: 'command', label, sessionKey, files, before: call.snapshot, failure });
  if (!isStepping) return;
  context.record({
    type: 'note',
    topic: 'shell-change',
    word: failure ? 'unseen' : 'changed',
    tone: failure ? 'attention' : 'dim',
    summary: `${failure ? 'changes' : plural(files.length, 'file')} by ${call.summary}`,
    detail: failure && maskedExcerpt(failure, 300),
    data: { ref, command: call.summary },
  });
}
