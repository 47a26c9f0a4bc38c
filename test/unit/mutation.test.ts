/** Damaged copies of a good file must end in a result or a clear error, never in a crash. */
import { inSlices } from '#core/jobs/slices';
import { readImport } from '#core/readImport';
import { UserError } from '#shared/domain/errors';
import { schemesOf } from '#shared/domain/scheme';
import { pdfText } from '#shared/formats/documents/pdf';
import { planImport } from '#shared/records/importPlan';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileOf, projectWith } from '../support/core';
import { wordFile, wordRun, zipOf } from '../support/office';

const TEXT = 'I 😊 cats. Dogs bark.';
const PIECES = [
  '',
  '"',
  ',',
  '\n',
  '\t',
  '<',
  '>',
  '</',
  '{',
  '[',
  ']',
  'null',
  '-1',
  '99999',
  '1e999',
  '__proto__',
  'constructor',
  '\0',
  '😊',
  '&#x0;',
];
const mutated = (sample: string) =>
  fc
    .array(fc.tuple(fc.nat(sample.length), fc.nat(8), fc.constantFrom(...PIECES)), {
      minLength: 1,
      maxLength: 3,
    })
    .map((edits) =>
      edits.reduce(
        (text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut),
        sample,
      ),
    );

/** Replaces whole values or keys, so that the text stays JSON and the reader is reached. */
const revalued = (sample: string) => {
  const tokens = [...sample.matchAll(/"[^"]*"|\d+/g)];
  const values = fc.constantFrom(
    'null',
    '[]',
    '{}',
    '""',
    '-1',
    '0.5',
    '999',
    'true',
    '"__proto__"',
    '"constructor"',
    '[[]]',
  );
  return fc
    .tuple(fc.constantFrom(...tokens), values)
    .map(
      ([{ 0: token, index }, value]) =>
        sample.slice(0, index) + value + sample.slice(index + token.length),
    );
};

const json = JSON.stringify;
const SAMPLES: [name: string, sample: string, wrap?: (text: string) => any][] = [
  [
    'a.csv',
    `id,text,fold,organization,organization:Ana,bus\r\ne1,"${TEXT}",0,3,"2,5",x\r\ne2,Two.,1,,Blank,y\r\n`,
  ],
  ['a.tsv', `id\ttext\trater\ttrait\tscore\ne1\t${TEXT}\tAna\tflow\t3\ne1\t\tBen\tflow\t2\n`],
  [
    'a.jsonl',
    json({
      id: 'e',
      text: TEXT,
      scores: { o: { r1: 3, final: 3 } },
      traits: { o: { scale: { min: 1, max: 4, step: 1 } } },
      spans: [{ start: 0, end: 10, label: 'H' }],
      layout: [
        [
          [0, 10],
          [11, 21],
        ],
      ],
      reads: { r1: { note: 'n' } },
    }),
  ],
  ['doccano.jsonl', json({ id: 1, text: TEXT, label: [[11, 21, 'Thesis']] })],
  [
    'studio.json',
    json([
      {
        data: { text: TEXT },
        annotations: [
          {
            completed_by: { email: 'a' },
            result: [
              { type: 'labels', value: { start: 10, end: 20, text: 'Dogs bark.', labels: ['H'] } },
              { type: 'rating', from_name: 'o', value: { rating: 2 } },
            ],
          },
        ],
      },
    ]),
  ],
  [
    'cas.json',
    json({
      '%FEATURE_STRUCTURES': [
        { '%TYPE': 'uima.cas.Sofa', sofaString: TEXT },
        { '%TYPE': 'custom.Span', begin: 11, end: 21, label: 'H' },
      ],
    }),
  ],
  [
    'brat.zip',
    'T1\tThesis 10 14;15 20\tDogs bark.\nR1\tX Arg1:T1\n',
    (ann) => zipOf({ 'e.ann': ann, 'e.txt': TEXT }),
  ],
  [
    'a.docx',
    `<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>${wordRun(TEXT)}<w:r><w:br/></w:r></w:p>`,
    wordFile,
  ],
  [
    'a.odt',
    `<text:list><text:p>${TEXT}<text:s text:c="2"/><text:note>n</text:note></text:p></text:list>`,
    (xml) => zipOf({ 'content.xml': xml }),
  ],
  ['a.html', `<ul><li>${TEXT}<br></li></ul><pre>a\nb</pre><del>x</del>`],
  ['a.md', `# Title\n\n- *${TEXT}* [a](b)\n\n> <b>q</b>\n`],
  ['a.txt', `Name: Ana Ruiz\nTitle\n\n${TEXT}\n\nSincerely,\nAna`],
  [
    'roster.zip',
    'Student,ID,SIS User ID,Section\nPoints Possible,,,\n"Ruiz, Ana",11,s,7B\n',
    (csv) => zipOf({ 'g.csv': csv, 'ruizana_11_900_a.txt': TEXT }),
  ],
  [
    'receipt.zip',
    'Name: Ana Ruiz (a)\n\nSubmission Field:\n<p>Hi.</p>\nComments:\n',
    (receipt) => zipOf({ 'E_a_attempt_2024-01-01-10-00-00.txt': receipt }),
  ],
];

async function importer() {
  const state = (await projectWith([])).state();
  return async (file): Promise<number> => {
    let key = 0;
    try {
      const input = { files: [file], choices: {}, schemes: schemesOf(state), stored: [] };
      const { essays } = await readImport(input, { progress() {} });
      const host = { state, textOf: () => '', newKey: () => `k${key++}`, inSlices };
      const records = essays.map(({ prepared }) => prepared);
      return (await planImport(host, records, {})).summary.added;
    } catch (error) {
      if (error instanceof UserError) return 0;
      throw error;
    }
  };
}

test.each(SAMPLES.map(([name, sample, wrap = (text) => text]) => ({ name, sample, wrap })))(
  '$name',
  async ({ name, sample, wrap }) => {
    const added = await importer();
    expect(await added(fileOf(name, wrap(sample)))).toBeGreaterThan(0);
    const damaged = name.includes('.json')
      ? fc.oneof(mutated(sample), revalued(sample))
      : mutated(sample);
    await fc.assert(
      fc.asyncProperty(damaged, async (text) => void (await added(fileOf(name, wrap(text))))),
      { seed: 3, numRuns: 300 },
    );
  },
);

test('the bytes of a zip', async () => {
  const added = await importer();
  const zip = zipOf({ 'a.docx': wordFile(`<w:p>${wordRun(TEXT)}</w:p>`), 'b.txt': TEXT });
  await fc.assert(
    fc.asyncProperty(fc.nat(zip.length - 1), fc.nat(255), async (at, byte) => {
      expect(
        await added(
          fileOf(
            'a.zip',
            zip.map((old, i) => (i === at ? byte : old)),
          ),
        ),
      ).toBeLessThanOrEqual(2);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('pieces of a PDF at any place', () => {
  const place = fc.double({ min: -50, max: 900, noNaN: true });
  const piece = fc.record({
    text: fc.constantFrom('a b-', 'End.', ' ', '', '2', 'ﬁ 😊'),
    x: place,
    y: place,
    width: place,
    size: fc.nat(20),
    isMonospaced: fc.boolean(),
  });
  const page = fc.record({
    height: fc.nat(900),
    drawn: fc.constantFrom('', 'End. '),
    pieces: fc.array(piece),
  });
  fc.assert(
    fc.property(fc.array(page, { maxLength: 3 }), (pages) => {
      try {
        expect(pdfText('a.pdf', pages, () => true).text).toMatch(/\S/);
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
      }
    }),
    { seed: 3, numRuns: 500 },
  );
});
