import { expect, test } from 'vitest';
import { editText } from '../../src/dashboard/keys/edit-text.ts';

test.each([
  [['backspace'], 'use the '],
  [['ctrl+w', 'ctrl+w'], 'use '],
  [['left', 'x'], 'use the x🙂'],
  [['home', 'delete', 'U'], 'Use the 🙂'],
  [['left', 'ctrl+u'], '🙂'],
  [['tab', 'up', 'space'], 'use the 🙂 '],
])('%j edits the line to %j', (keys, expected) => {
  const text = 'use the 🙂';
  expect(keys.reduce(editText, { text, cursor: text.length }).text).toBe(expected);
});
