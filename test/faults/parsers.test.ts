import { PassThrough } from 'node:stream';
import type { Socket } from 'node:net';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { requestCard } from '../../src/dashboard/cards/request.ts';
import { parseRequest } from '../../src/socket/parse-request.ts';
import { encodeMessage } from '../../src/socket/protocol.ts';
import { readMessages } from '../../src/socket/read-messages.ts';
import { readMarkers } from '../../src/stages/markers.ts';
import { allRows, anyText, SEEDED } from '../text/drawing.ts';
import { anyRequest } from './requests.ts';

const stage = fc.constantFrom('planning', 'specification', 'review');
const marker = fc.tuple(stage, fc.constantFrom('start', 'end')).map((words) => `paqad:stage ${words.join(' ')}`);
const prose = anyText.map((text) => text.replace(/[\r\n`~]/g, ''));
const replyLines = fc.array(fc.oneof(marker, prose), { minLength: 1, maxLength: 12 });

test('the text between two markers is the content of their stage', () => {
  fc.assert(
    fc.property(stage, fc.array(prose), fc.constantFrom('\n', '\r\n'), (name, lines, ending) => {
      const reply = [`paqad:stage ${name} start`, ...lines, `paqad:stage ${name} end`].join(ending);
      expect(readMarkers(reply).markers).toEqual([
        { stage: name, phase: 'start' },
        { stage: name, phase: 'end', content: lines.join('\n').trim() },
      ]);
    }),
    SEEDED,
  );
});

test('markers read the same however their lines are divided between two replies', () => {
  fc.assert(
    fc.property(replyLines, replyLines, (early, late) => {
      const first = readMarkers(early.join('\n'));
      const second = readMarkers(late.join('\n'), first.open);
      const whole = readMarkers([...early, ...late].join('\n'));
      expect({ markers: [...first.markers, ...second.markers], open: second.open }).toEqual(whole);
    }),
    SEEDED,
  );
});

test('a marker inside a code fence or a sentence is none', () => {
  fc.assert(
    fc.property(replyLines, fc.constantFrom('```', '~~~'), (lines, fence) => {
      expect(readMarkers([fence, ...lines, fence].join('\n')).markers).toEqual([]);
      expect(readMarkers(lines.map((line) => `Write ${line}`).join('\n')).markers).toEqual([]);
    }),
    SEEDED,
  );
});

test('requests arrive unchanged wherever their bytes are split', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(anyRequest, { maxLength: 3 }), fc.integer({ min: 1, max: 40 }), async (sent, size) => {
      const stream = new PassThrough();
      const lines: string[] = [];
      readMessages(stream as unknown as Socket, (line) => lines.push(line));
      const bytes = Buffer.from(sent.map(encodeMessage).join(''));
      for (let start = 0; start < bytes.length; start += size) stream.write(bytes.subarray(start, start + size));
      await new Promise((resolve) => stream.end().on('end', resolve));
      expect(lines.map(parseRequest)).toEqual(sent);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test('a request with any one value replaced is refused with its cause, or makes a card that can be drawn', () => {
  fc.assert(
    fc.property(anyRequest, fc.nat(40), fc.jsonValue({ maxDepth: 1 }), (request, place, other) => {
      let count = 0;
      const line = JSON.stringify({ v: 1, ...request }, (_key, value) => (count++ === place ? other : value));
      let parsed;
      try {
        parsed = parseRequest(line);
      } catch (error) {
        expect(String(error)).toMatch(/bad request at|one line of JSON|speaks protocol/);
        return;
      }
      const base = { id: '1', since: 0, urgency: 'held', session: parsed.session } as const;
      allRows(requestCard(parsed, { base, answer: () => {}, show: () => {} })?.lines ?? [], 40);
    }),
    { ...SEEDED, numRuns: 500 },
  );
});
