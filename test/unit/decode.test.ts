import { decodeText } from '#core/files/decode';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';

const NAMES = ['José Núñez', 'Zoë Hart', 'Mia O’Neil', 'Søren Åberg', 'François', 'Müller', 'Tom'];
const ENDS = ['That’s why.', 'It costs €5.', '“Go”, I said.', 'A naïve café – or ½.', 'Plain.'];

test.each(['utf8', 'windows-1252', 'utf16le', 'utf16be'])('a class list in %s', (encoding) => {
  const row = fc.tuple(fc.constantFrom(...NAMES), fc.constantFrom(...ENDS));
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), fc.boolean(), (rows, addBOM) => {
      const lines = rows.map(([name, end]) => `${name};Schools need gardens. ${end}\r\n`);
      const text = `Student name;Essay\r\n${lines.join('')}`;
      expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['windows-1252', 'Name;Quiz\r\nJosé Núñez;2,5\r\nInês;3\r\nGünther Weiß;4\r\n'],
  ['utf8', 'Я думаю, что школе нужен сад. 学校には庭が必要です。'],
  ['utf8', '\x1b[31mA café in red.\x1b[0m'],
  ['utf8', 'BMW makes cars for a café.'],
  ['utf8', ''],
])('%s: %s', (encoding, text) => expect(decodeText(iconv.encode(text, encoding))).toBe(text));

test.each(['utf8', 'windows-1252'])('one accent at the end of a long file in %s', (encoding) => {
  const text = `${'Plain words here. '.repeat(30_000)}José wrote it.`;
  expect(decodeText(iconv.encode(text, encoding)).slice(-30)).toBe(text.slice(-30));
});
