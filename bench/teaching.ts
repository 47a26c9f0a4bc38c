/** Whether scoring essays in the teaching order makes a better model than the order of the file. */
import { suggestLabels } from '#shared/labelling/suggest';
import { combined } from '#shared/learning/combined/system';
import { teachingOrder } from '#shared/learning/combined/teaching';
import { figure } from '#shared/learning/evaluation/report';
import { segment } from '#shared/text/segment';
import { chunk, mean, range } from 'es-toolkit';
import { ellipse, lacks } from '../test/support/data';
import { contextWith } from '../test/support/learning';
import { printTable } from './support/report';

if (lacks('ellipse-train.jsonl')) process.exit();

const [POOL, SIZES] = [600, [50, 100, 200]];
const context = contextWith({ scale: { min: 1, max: 5, step: 0.5 }, aboutOrder: false });
const errors = SIZES.map(() => ({ taught: [] as number[], plain: [] as number[] }));

for (const records of chunk(ellipse(Infinity), 978)) {
  const essays = records.map(({ text }) => {
    const layout = segment(text);
    return { text, layout, labels: suggestLabels({ text, layout }) };
  });
  const learner = await combined.prepare(essays, context);
  const tested = range(POOL, essays.length);
  const taught = teachingOrder(
    { scored: [], candidates: essays.slice(0, POOL), wanted: 200 },
    context,
  );
  for (const trait of ['cohesion', 'grammar', 'vocabulary']) {
    const gold = (row: number): number => records[row].scores[trait].final;
    const s3 = async (rows: number[]) => {
      const estimates = await (await learner.fit({ rows, scores: rows.map(gold) })).predict(tested);
      return mean(estimates.map(({ raw }, at) => (raw - gold(tested[at])) ** 2));
    };
    for (const [at, size] of SIZES.entries()) {
      errors[at].taught.push(await s3(taught.slice(0, size)));
      for (const from of [0, 200, 400]) errors[at].plain.push(await s3(range(from, from + size)));
    }
  }
}

printTable(`Mean S3 over four parts of ELLIPSE and three traits, choosing from ${POOL} essays`, [
  ['Scored essays', 'In the file’s order', 'In the teaching order'],
  ...errors.map(({ plain, taught }, at) => [SIZES[at], figure(mean(plain)), figure(mean(taught))]),
]);
