import { invert, rowProducts, symmetricTimes, traceOfProduct } from '#shared/math/dense';
import { seededRandom } from '#shared/math/random';
import { rowStart, setCosines } from '#shared/math/setKernel';
import { Workspace } from '#shared/math/workspace';
import fc from 'fast-check';
import { inverse, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';

function expectLower(actual, expected: Matrix) {
  for (let i = 0; i < actual.stride; i++)
    for (let j = 0; j < actual.stride; j++) {
      const wanted = j <= i && i < actual.rows ? expected.get(i, j) : 0;
      expect(actual.values[i * actual.stride + j]).toBeCloseTo(wanted, 4);
    }
}

test.each([1, 3, 4, 7, 30])('algebra on %i rows agrees with ml-matrix', (size) => {
  const random = seededRandom(size);
  const x = Matrix.rand(size, 9, { random }).sub(0.5);
  const space = new Workspace(10_000);
  const [own, product, solved, spare] = [
    space.matrix(size, 9),
    ...[0, 1, 2].map(() => space.matrix(size)),
  ];
  for (let i = 0; i < size; i++) own.values.set(x.getRow(i), i * own.stride);

  rowProducts(space, own, product);
  const gram = x.mmul(x.transpose());
  expectLower(product, gram);

  const expected = inverse(Matrix.eye(size).add(gram));
  // Twice, since the spare matrix then holds the first round's work.
  for (let round = 0; round < 2; round++) {
    solved.values.set(product.values);
    for (let i = 0; i < size; i++) solved.values[i * (solved.stride + 1)] += 1;
    invert(space, solved, spare);
    expectLower(solved, expected);
  }
  expect(traceOfProduct(space, solved, product)).toBeCloseTo(expected.mmul(gram).trace(), 4);

  const [vector, out] = [space.floats(size), space.floats(size)];
  vector.set(x.getColumn(0));
  symmetricTimes(space, solved, vector, out);
  const times = expected.mmul(x.getColumnVector(0)).to1DArray();
  times.forEach((value, i) => expect(out[i]).toBeCloseTo(value, 4));
});

test('a matrix that is not positive definite is refused', () => {
  const space = new Workspace(100);
  const matrix = space.matrix(2);
  matrix.values.set([1, 0, 0, 0, 2, 1]);
  expect(() => invert(space, matrix, space.matrix(2))).toThrow('positive definite');
});

test('cosines of sets equal those counted one pair at a time', () => {
  // Low members are frequent and high ones rare, so that both ways of counting are used.
  const member = fc.oneof(fc.nat(150), fc.nat(999));
  const lists = fc.array(fc.uniqueArray(member, { maxLength: 80, size: 'max' }), {
    maxLength: 70,
    size: 'max',
  });
  fc.assert(
    fc.property(lists, (sets) => {
      const cosines = setCosines(
        sets.map((set) => Uint32Array.from(set)),
        1000,
      );
      return sets.every((a, i) =>
        sets.slice(0, i + 1).every((b, j) => {
          const shared = a.filter((item) => b.includes(item)).length;
          return (
            Math.abs(
              cosines[rowStart(i) + j] - (shared && shared / Math.sqrt(a.length * b.length)),
            ) < 1e-6
          );
        }),
      );
    }),
    { seed: 1, numRuns: 25 },
  );
});
