import { resolvePath } from '../paths.ts';
import type { Scope } from '../scope.ts';
import type { HereDoc, Redirect, Redirection } from '../syntax.ts';
import { joinValues, knownValue, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { expandParts, expandText, expandWords } from '../words/expand-words.ts';
import { descend, recordIn, type Endings, type Frame } from './frame.ts';

/**
 * Records what the redirects read and write, and walks their command with its input and output in place.
 * `source` is the file whose content the redirects are known to write.
 */
export function withRedirects(
  redirects: readonly Redirection[],
  scope: Scope,
  frame: Frame,
  walk: (frame: Frame) => Endings,
  source?: string,
): Endings {
  let { stdin, output } = frame;
  let destination: { path?: string; before?: Value } = {};
  const consumers: Redirect[] = [];
  for (const redirect of redirects) {
    const descriptor = redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : undefined;
    if (redirect.type !== 'Redirect') {
      const text = redirect.type === 'HereDoc' ? expandHereDoc(redirect, scope, frame) : undefined;
      const word = redirect.type === 'HereString' && redirect.target && expandText(redirect.target, scope, frame);
      if (!descriptor) stdin = word ? joinValues([word, knownValue('\n')]) : text;
    } else if (redirect.operator === '>' && redirect.target?.text.startsWith('>(') && (descriptor ?? 1) === 1) {
      consumers.push(redirect);
      output = [];
    } else if (redirect.operator.startsWith('<')) {
      const input = openInput(redirect, scope, frame);
      if (!descriptor) stdin = input;
    } else {
      const opened = openOutput(redirect, scope, frame, source);
      if ((descriptor ?? 1) === 1) [destination, output] = [opened, []];
    }
  }
  const endings = walk(redirects.length === 0 ? frame : { ...frame, stdin, output });
  const { path, before } = destination;
  if (path && before) frame.report.contents.set(path, joinValues([before, ...output]));
  for (const { target } of consumers) {
    if (target) expandText(target, scope, descend(frame, { stdin: joinValues(output) }));
  }
  return endings;
}

/** What a program gets by reading a file: the text that the line put there, if any. */
export function contentOf(file: Value, scope: Scope, frame: Frame): Value {
  if (file.content) return file.content;
  if (/^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/.test(file.text)) return frame.stdin ?? UNKNOWN_OUTPUT;
  const path = resolvePath(scope.cwd, file);
  return (path === undefined ? undefined : frame.report.contents.get(path)) ?? { ...UNKNOWN_OUTPUT, file: path };
}

function openInput({ operator, target }: Redirect, scope: Scope, frame: Frame): Value {
  const files = target ? expandWords([target], scope, frame) : [];
  const recorder = recordIn(scope, frame);
  for (const file of operator === '<&' ? [] : files) {
    recorder.read(file);
    if (operator === '<>') recorder.write(file, 'edit');
  }
  return files[0] && operator !== '<&' ? contentOf(files[0], scope, frame) : UNKNOWN_OUTPUT;
}

function openOutput(
  { operator, target }: Redirect,
  scope: Scope,
  frame: Frame,
  source?: string,
): { path?: string; before?: Value } {
  const files = target ? expandWords([target], scope, frame) : [];
  const [first] = files;
  if (!first || (operator === '>&' && first.known && /^(?:\d+-?|-)$/.test(first.text))) return {};
  const appends = operator.endsWith('>>');
  const before = appends ? contentOf(first, scope, frame) : knownValue('');
  for (const file of files) recordIn(scope, frame).write(file, appends ? 'append' : 'replace', source);
  const path = resolvePath(scope.cwd, first);
  return frame.remote || path?.startsWith('/dev/') ? {} : { path, before };
}

function expandHereDoc({ body, delimiter, operator }: HereDoc, scope: Scope, frame: Frame): Value {
  const literal = delimiter?.quoted ? body.text : body.text.replaceAll(/\\\n|\\([$`\\])/g, '$1');
  const value = body.parts ? expandParts(body.parts, scope, frame) : knownValue(literal);
  return operator === '<<-' ? { ...value, text: value.text.replaceAll(/^\t+/gm, '') } : value;
}
