import { align, Aligner } from '#shared/math/alignment';
import { informationGain } from '#shared/math/informationGain';
import { StringKernel, tripleWeights } from '#shared/math/stringKernel';
import { pairedT } from '#shared/math/tTest';
import { sumBy } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import learners from './learners.json';
import pairs from './sequences.json';

const kernel = (a, b) => {
  const other = tripleWeights(b);
  return sumBy([...tripleWeights(a)], ([triple, weight]) => weight * (other.get(triple) ?? 0));
};

test('alignment scores are those of Biopython', () => {
  const aligner = new Aligner(pairs.map(({ b }) => b));
  pairs.forEach(({ a, b, needlemanWunsch }, at) => {
    expect(align(a, b).score + 0).toBe(needlemanWunsch);
    expect(aligner.scores(a)[at]).toBe(needlemanWunsch);
  });
});

test('the bit-parallel scores are those of the plain table, and the drawn alignment earns them', () => {
  const sequence = fc.string({ unit: fc.constantFrom(...'BBBIC'), maxLength: 95, size: 'max' });
  fc.assert(
    fc.property(fc.array(sequence, { maxLength: 6 }), sequence, (others, query) => {
      const scores = new Aligner(others).scores(query);
      others.forEach((other, at) => {
        const { score, pairs } = align(query, other);
        expect(scores[at]).toBe(score);
        const matches = ([i, j]) => i !== null && j !== null && query[i] === other[j];
        expect(sumBy(pairs, (pair) => (matches(pair) ? 1 : -1))).toBe(score);
        expect(pairs.map(([i]) => query[i] ?? '').join('')).toBe(query);
        expect(pairs.map(([, j]) => other[j] ?? '').join('')).toBe(other);
      });
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('the string kernel is that of Lodhi et al. 2002, and zero for short outlines', () => {
  for (const { a, b, subsequenceKernelK3L05: expected } of pairs) {
    expect(kernel(a, b)).toBeCloseTo(expected, 12);
    const scaled = expected && expected / Math.sqrt(kernel(a, a) * kernel(b, b));
    expect(new StringKernel([a, b]).row(0)[1]).toBeCloseTo(scaled, 6);
  }
  expect([...new StringKernel(['IC', 'IBC']).row(0)]).toEqual([0, 0]);
});

test('information gain is the mutual information of scikit-learn', () => {
  const { present, gain } = learners.informationGainBits;
  const lists = present.map((row) => row.flatMap((has, feature) => (has ? feature : [])));
  const { gains } = informationGain(lists, learners.trainY, gain.length);
  gain.forEach((expected, feature) => expect(gains[feature]).toBeCloseTo(expected, 12));
});

test('the paired t-test is that of SciPy', () => {
  const { a, b, t, pTwoTailed } = learners.pairedT;
  expect(pairedT(a, b).t).toBeCloseTo(t, 10);
  expect(pairedT(a, b).p).toBeCloseTo(pTwoTailed, 10);
  expect(pairedT(a, a)).toEqual({ t: 0, p: 1 });
});
