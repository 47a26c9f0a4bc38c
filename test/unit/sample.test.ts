import { readFileSync } from 'node:fs';
import { countBy } from 'es-toolkit';
import { describe, expect, it } from 'vitest';
import { unitsOf } from '#shared/domain/layout';
import { DEFAULT_SCALE, scalePoints } from '#shared/domain/scale';
import type { EssayRecord } from '#shared/formats/record';

const A = 'Model reader A';
const B = 'Model reader B';

const essays: EssayRecord[] = readFileSync(
  new URL('../../resources/sample/essays.jsonl', import.meta.url),
  'utf8',
)
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const reads = essays.flatMap((essay) =>
  Object.entries(essay.reads ?? {}).map(([reader, read]) => ({ essay, reader, read })),
);

describe('the sample essays', () => {
  it('are sixty, twenty on each of three prompts, from three classes', () => {
    expect(new Set(essays.map(({ id }) => id)).size).toBe(60);
    expect(countBy(essays, ({ set }) => set!)).toEqual({ phones: 20, service: 20, voting: 20 });
    expect(Object.values(countBy(essays, ({ prompt }) => prompt!))).toEqual([20, 20, 20]);
    expect(new Set(essays.map(({ columns }) => columns!.class))).toEqual(
      new Set(['9A', '9B', '10A']),
    );
  });

  it('have layouts that cover all the text but two titles', () => {
    let titles = 0;
    for (const { id, text, layout } of essays) {
      const blocks = text.split('\n\n');
      const hasTitle = layout![0][0][0] > 0;
      if (hasTitle) titles++;
      const paragraphs = layout!.map((sentences) =>
        sentences.map((range) => text.slice(...range)).join(' '),
      );
      expect(paragraphs, id).toEqual(
        blocks.slice(hasTitle ? 1 : 0).map((block) => block.replaceAll('\n', ' ')),
      );
    }
    expect(titles).toBe(2);
  });

  it('have two reads, one or none', () => {
    expect(countBy(essays, (essay) => Object.keys(essay.reads ?? {}).join(' and '))).toEqual({
      [`${A} and ${B}`]: 46,
      [A]: 4,
      '': 10,
    });
  });

  it('have a score for each read without a code, over the whole scale', () => {
    const used = new Set<number>();
    for (const { id, reads = {}, scores } of essays) {
      const given = scores?.organization ?? {};
      const scorers = Object.keys(reads).filter((reader) => !reads[reader].code);
      expect(Object.keys(given), id).toEqual(scorers);
      for (const score of Object.values(given)) used.add(score);
    }
    expect(used).toEqual(new Set(scalePoints(DEFAULT_SCALE)));
  });

  it.each([
    ['sentence', 'spans', 'PTHMESCROU'],
    ['paragraph', 'paragraphSpans', 'IBCR'],
  ] as const)('have a known label on every %s of a scored read', (kind, field, letters) => {
    const used = new Set<string>();
    for (const { essay, read } of reads.filter(({ read }) => !read.code)) {
      const ranges = read[field]!.map(({ start, end }) => [start, end]);
      expect(ranges, essay.id).toEqual(unitsOf(essay.layout!, kind));
      for (const { label } of read[field]!) used.add(label);
    }
    expect(used).toEqual(new Set(letters));
  });

  it('include one that both readers code as off topic', () => {
    const coded = reads.filter(({ read }) => read.code);
    expect(coded.map(({ essay, reader, read }) => [essay.id, reader, read.code])).toEqual([
      ['voting-07', A, 'offTopic'],
      ['voting-07', B, 'offTopic'],
    ]);
  });

  it('include a bad split and a worrying essay, each flagged with a note', () => {
    const flags = reads.flatMap(({ read }) => read.flag ?? []);
    expect(flags.map(({ kind }) => kind).sort()).toEqual(['badSplit', 'worrying']);
    for (const { note } of flags) expect(note).toBeTruthy();
  });
});
