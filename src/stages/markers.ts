import { parseStage, type Stage } from './stage.ts';

const MARKER = /^[ \t>*-]*`?paqad:stage[ \t]+([\w-]+)[ \t]+(start|end)(?:[ \t]+--[ \t]+([^\s`*]+))?[`*\s]*$/;
const FENCE = /^\s*(?:```|~~~)/;
const MAX_OPEN_TEXT = 100_000;

export type Marker = {
  readonly stage: Stage;
  readonly phase: 'start' | 'end';
  readonly content?: string;
  readonly artifact?: string;
};

/** A stage that a marker has started, and what has been written since. It may span replies. */
export type OpenStage = { readonly stage: Stage; readonly text: string };

/** Reads one reply. A marker is a line of its own outside code fences, and a start ends the stage before it. */
export function readMarkers(reply: string, before?: OpenStage): { markers: Marker[]; open?: OpenStage } {
  const markers: Marker[] = [];
  let open = before;
  let isFenced = false;
  for (const line of reply.split(/\r?\n/)) {
    if (FENCE.test(line)) isFenced = !isFenced;
    const [, name = '', phase, artifact] = (!isFenced && MARKER.exec(line)) || [];
    const stage = parseStage(name);
    if (!stage) {
      if (open && open.text.length < MAX_OPEN_TEXT) open = { ...open, text: `${open.text}${line}\n` };
      continue;
    }
    if (open && open.stage !== stage) markers.push({ stage: open.stage, phase: 'end', content: open.text.trim() });
    const text = open?.stage === stage ? open.text : '';
    markers.push(phase === 'start' ? { stage, phase } : { stage, phase: 'end', content: text.trim(), artifact });
    open = phase === 'start' ? { stage, text } : undefined;
  }
  return { markers, open };
}
