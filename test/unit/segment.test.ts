import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { segment } from '#shared/text/segment';
import { PARAGRAPHS, wrap } from '../support/essay';
import { paragraphsOf as paragraphs } from '../support/paragraphs';

const flat = (text) => text.replace(/\s+/g, ' ');
const sentences = (text) => segment(text).flatMap((p) => p.map((range) => text.slice(...range)));

describe('paragraphs', () => {
  const ways = {
    'blank lines': PARAGRAPHS.join('\n\n'),
    'blank lines that hold spaces': PARAGRAPHS.join('\n \t\n\n'),
    'single breaks': PARAGRAPHS.join('\n'),
    'indented single breaks': PARAGRAPHS.map((p) => `\t${p}`).join('\n'),
    'wrapped, with blank lines': PARAGRAPHS.map((p) => wrap(p, 72)).join('\n\n'),
    'wrapped, with indents': PARAGRAPHS.map((p) => wrap(`    ${p}`, 72)).join('\n'),
    'wrapped, with only short last lines': PARAGRAPHS.map((p) => wrap(p, 60)).join('\n'),
    'wrapped and double-spaced': PARAGRAPHS.map((p) => wrap(`    ${p}`, 72))
      .join('\n')
      .replaceAll('\n', '\n\n'),
    'a sentence a line': PARAGRAPHS.map((p) => p.replaceAll('. ', '.\n')).join('\n\n'),
  };
  const heads = [
    '',
    'Why Schools Need Gardens\n',
    'Ana Ruiz\nMr. Hill\n4 May 2021\n\nOn gardens\n\n',
  ];
  for (const [way, body] of Object.entries(ways))
    test(way, () => {
      for (const head of heads)
        for (const lineEnd of ['\n', '\r\n', '\r'])
          expect(paragraphs((head + body).replaceAll('\n', lineEnd))).toEqual(PARAGRAPHS);
    });

  test('one long line is one paragraph, and a blank essay has none', () => {
    expect(segment(PARAGRAPHS.join(' '))).toHaveLength(1);
    expect(segment(' \r\n\t')).toEqual([]);
  });

  test('a greeting, a signature and works cited are set apart, unless the whole is asked for', () => {
    const text = `Dear Principal,\n\n${PARAGRAPHS.join('\n\n')}\n\nSincerely,\nAna\n\nWorks Cited\n\nHill, J. Soil. 2019.`;
    expect(paragraphs(text)).toEqual(PARAGRAPHS);
    expect(paragraphs(text, { whole: true }).join(' ')).toBe(flat(text));
  });

  test.each(['Have you ever grown a bean?', 'Gardens matter.', 'I agree', 'It is good that'])(
    '“%s” is not a title',
    (line) => expect(paragraphs(`${line}\n\n${PARAGRAPHS[0]}`)).toHaveLength(2),
  );

  test('a heading or a row of stars is not a paragraph', () => {
    const text = `${PARAGRAPHS[0]}\n\n* * *\n\n${PARAGRAPHS[1]}\n\nConclusion\n\n${PARAGRAPHS[3]}`;
    expect(paragraphs(text)).toEqual([PARAGRAPHS[0], PARAGRAPHS[1], `Conclusion ${PARAGRAPHS[3]}`]);
  });
});

describe('sentences', () => {
  test('offsets count UTF-16 units, and line ends do not shift them', () => {
    expect(segment('I 😊 cats. Dogs bark.')[0][1]).toEqual([11, 21]);
    expect(segment('One.\r\n\r\nTwo.')).toEqual([[[0, 4]], [[8, 12]]]);
  });

  test.each([
    'i like dogs. |they are nice. |we play',
    'It was late.|Then we left.|and so did he.',
    'It was late . |Then we left ! |Why ?',
    'Mr. Lee met Dr. Ruiz at 3.30 p.m. on Monday. |They talked.',
    'We live in the U.S. |It is big. |The U.S. Army is too.',
    'J. K. Rowling wrote it. |I got an A. |Then I slept.',
    'I met @PERSON1. |@CAPS1 was there.|@PERSON2 was not.',
    'He said, "Go home." |We went. |"Why?" she asked.',
    'It ended.|"Next time," he said.',
    'See www.example.org or a@b.edu for more. |It is free.',
    'I waited... and waited. . . |Nothing came!!! |So I left.',
    'Cats, dogs, etc. are pets. |So are fish, mice, etc. |Lions are not.',
    '"It is hot." (Hill, p. 4) |That is why. |It costs $3.50.',
    '1. Eat well. |2. Sleep.',
  ])('%s', (marked) => {
    expect(sentences(marked.replaceAll('|', ''))).toEqual(marked.split('|').map((s) => s.trim()));
  });
});

test('any text is split into ordered, trimmed ranges that lose no letter', () => {
  const piece = fc.constantFrom(
    ...'. ? " ) Mr a B word Title 1 😊 …'.split(' '),
    ' ',
    '\n',
    '\r\n',
    '\t',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      for (const whole of [true, false]) {
        let reached = 0;
        for (const [start, end] of segment(text, { whole }).flat()) {
          expect(start).toBeGreaterThanOrEqual(reached);
          if (whole) expect(text.slice(reached, start)).not.toMatch(/\w/);
          expect(text.slice(start, end)).toMatch(/^\S(.*\S)?$/s);
          reached = end;
        }
        if (whole) expect(text.slice(reached)).not.toMatch(/\w/);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
