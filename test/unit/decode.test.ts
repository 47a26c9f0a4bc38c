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
  ['windows-1251', 'Я думаю, что школе нужен сад, потому что растения учат терпению.'],
  ['shiftjis', '学校には庭が必要だと思います。植物は忍耐を教えてくれるからです。'],
  ['gbk', '我认为学校需要花园，因为植物可以教会我们耐心。'],
  ['big5', '我認為學校需要花園，因為植物可以教會我們耐心。'],
  ['euckr', '나는 학교에 정원이 필요하다고 생각한다. 식물은 인내를 가르치기 때문이다.'],
  ['utf8', '\x1b[31mA café in red.\x1b[0m'],
  ['utf8', 'BMW makes cars for a café.'],
  ['utf8', ''],
])('%s: %s', (encoding, text) => expect(decodeText(iconv.encode(text, encoding))).toBe(text));

test.each(['utf8', 'windows-1252'])('one accent at the end of a long file in %s', (encoding) => {
  const text = `${'Plain words here. '.repeat(30_000)}José wrote it.`;
  expect(decodeText(iconv.encode(text, encoding)).slice(-30)).toBe(text.slice(-30));
});
