import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { FakeSession } from './sessions/fake-session.ts';

/** Adds a message to a fake session's transcript, in the shape that its host writes. */
export function addMessage(session: FakeSession, role: 'assistant' | 'user', text: string): void {
  const [id, timestamp] = [randomUUID(), new Date().toISOString()];
  const part = { type: role === 'user' ? 'input_text' : 'output_text', text };
  const rows = {
    'claude-code': [{ type: role, uuid: id, timestamp, message: { role, content: [{ type: 'text', text }] } }],
    'codex-cli': [{ timestamp, type: 'response_item', payload: { type: 'message', id, role, content: [part] } }],
    // Gemini CLI writes a message again when it changes.
    'gemini-cli': [{}, { toolCalls: [] }].map((more) => ({
      id,
      timestamp,
      type: role === 'user' ? role : 'gemini',
      content: text,
      ...more,
    })),
  }[session.host];
  for (const row of rows) addRow(session, row);
}

export function addRow({ transcriptPath }: FakeSession, row: object): void {
  mkdirSync(dirname(transcriptPath), { recursive: true });
  appendFileSync(transcriptPath, `${JSON.stringify(row)}\n`);
}
