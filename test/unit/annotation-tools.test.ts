/** The files of other annotation tools, read and written. */
import { segment } from '#shared/text/segment';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileOf, projectWith } from '../support/core';
import { bytesOf, importedFrom, recordsIn, unzipped } from '../support/importing';
import { zipOf } from '../support/office';

const word = fc.constantFrom(
  'cats',
  'café',
  'e\u0301',
  '😊',
  '👩‍👩‍👧',
  '𝒳',
  '<b>',
  '=1',
  'a\\n',
  '"q"',
  'x\r\ny',
  'ünï\tß',
);
const sentence = fc
  .array(word, { minLength: 1, maxLength: 5 })
  .map((words) => `We ${words.join(' ')} go.`);
const text = fc
  .tuple(
    fc.array(fc.array(sentence, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 }),
    fc.constantFrom('\r\n\r\n', '\n\n'),
  )
  .map(([paragraphs, gap]) => paragraphs.map((sentences) => sentences.join(' ')).join(gap));
const labelled = (ranges, letters) =>
  fc
    .array(fc.constantFrom('', ...letters), { minLength: ranges.length, maxLength: ranges.length })
    .map((labels) =>
      ranges.flatMap(([start, end], i) => (labels[i] ? { start, end, label: labels[i] } : [])),
    );
const essay = text.chain((content) => {
  const layout = segment(content);
  const work = fc.record({
    spans: labelled(layout.flat(), 'HMCR').filter(({ length }) => length > 0),
    paragraphSpans: labelled(
      layout.map((p) => [p[0][0], p.at(-1)[1]]),
      'IBCR',
    ),
  });
  return fc
    .tuple(work, work, work)
    .map(([gold, Ana, José]) => ({ text: content, ...gold, reads: { Ana, José } }));
});

const plain = (spans = []) => spans.map(({ start, end, label }) => [start, end, label]);
const work = ({ spans, paragraphSpans }) => [plain(spans), plain(paragraphSpans)];
const judgments = (record) => [
  record.id,
  record.text,
  work(record),
  work(record.reads.Ana),
  work(record.reads.José),
];

test.each(['brat', 'doccano', 'label-studio', 'jsonl'])('%s makes the round trip', (format) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(essay, { minLength: 1, maxLength: 12, size: 'max' }),
      async (essays) => {
        const { owner } = await projectWith(essays.map((one, i) => ({ id: `é ${i}`, ...one })));
        const reply = await owner('essays.export', { format });
        const back = await importedFrom([fileOf(reply.name, bytesOf(reply))]);
        expect(back.map(judgments)).toEqual(
          recordsIn((await owner('essays.export')).text).map(judgments),
        );
      },
    ),
    { seed: 7, numRuns: 5, endOnFailure: true },
  ),
);

describe('other tools’ own files', () => {
  const TEXT = 'I 😊 cats. Dogs bark.';
  const second = (label) => [[11, 21, label]];
  const task = (start, end, extra = {}) => ({
    result: [
      {
        from_name: 'label',
        type: 'labels',
        value: { start, end, text: 'Dogs bark.', labels: ['Thesis'] },
      },
    ],
    ...extra,
  });

  test('Label Studio: either unit, any kind of annotator, and no cancelled work', async () => {
    const annotations = [
      task(10, 20, { completed_by: 1 }),
      task(11, 21, { completed_by: { id: 2, email: 'b@x.org' } }),
      task(10, 20, { completed_by: 3, was_cancelled: true }),
    ];
    const [{ reads }] = await importedFrom([
      fileOf('a.json', JSON.stringify([{ id: 5, data: { essay: TEXT }, annotations }])),
    ]);
    expect(Object.entries(reads).map(([name, { spans }]: any) => [name, plain(spans)])).toEqual([
      ['Annotator 1', second('H')],
      ['b@x.org', second('H')],
    ]);
  });

  test('brat counts code points, each folder is an annotator, and a wrong quote is refused', async () => {
    const files = (ann) => [
      fileOf(
        'a.zip',
        zipOf({
          'ana/e.txt': TEXT,
          'ana/e.ann': ann,
          'ben/e.txt': TEXT,
          'ben/e.ann': 'T1\tMajorClaim 10 20\tDogs bark.\r\nA1\tStance T1 For\r\n',
        }),
      ),
    ];
    const [{ reads }] = await importedFrom(files('T1\tPremise 10 20\tDogs bark.\n'));
    expect([plain(reads.ana.spans), plain(reads.ben.spans)]).toEqual([second('S'), second('H')]);
    await expect(importedFrom(files('T1\tPremise 3 13\tDogs bark.\n'))).rejects.toThrow(
      'is not the text that it quotes',
    );
  });

  test('what we write counts as each tool does', async () => {
    const { owner } = await projectWith([
      { id: 'e', text: TEXT, spans: [{ start: 11, end: 21, label: 'H' }] },
    ]);
    const made = async (format) => unzipped(await owner('essays.export', { format }));
    expect((await made('brat'))['gold/e.ann']).toBe('T1\tThesis 10 20\tDogs bark.\n');
    expect(JSON.parse((await made('doccano'))['gold.jsonl']).label).toEqual(second('Thesis'));
    const studio = await made('label-studio');
    expect(JSON.parse(studio['tasks.json'])[0].annotations[0].result[0].value).toMatchObject({
      start: 10,
      end: 20,
    });
    expect(studio['config.xml']).toContain('<Label value="Thesis"');
  });

  test('INCEpTION: annotators apart, curation as gold, and an unknown label asked about', async () => {
    const cas = (label) =>
      JSON.stringify({
        '%FEATURE_STRUCTURES': [
          { '%ID': 1, '%TYPE': 'uima.cas.Sofa', sofaString: TEXT },
          {
            '%ID': 2,
            '%TYPE': 'de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token',
            '@sofa': 1,
            end: 1,
          },
          { '%ID': 3, '%TYPE': 'webanno.custom.Function', '@sofa': 1, begin: 11, end: 21, label },
        ],
      });
    const files = [
      fileOf(
        'p.zip',
        zipOf({
          'exportedproject.json': '{}',
          'source/e.txt': TEXT,
          'annotation/e.txt/INITIAL_CAS.json': cas('Thesis'),
          'annotation/e.txt/ana.zip': zipOf({ 'ana.json': cas('Hook') }),
          'curation/e.txt/CURATION_USER.json': cas('Support'),
        }),
      ),
    ];
    await expect(importedFrom(files)).rejects.toThrow(
      'The label “Hook” (1 span) is none of this project’s',
    );
    const [record, ...others] = await importedFrom(files, { labels: { Hook: 'P' } });
    expect([
      record.id,
      plain(record.spans),
      Object.keys(record.reads),
      plain(record.reads.ana.spans),
      others,
    ]).toEqual(['e', second('S'), ['ana'], second('P'), []]);
  });
});
