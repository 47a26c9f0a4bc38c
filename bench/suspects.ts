/** How well planted errors come to the top, through the built command line, and the three arms. */
import { segment } from '#shared/text/segment';
import { coveringSpans } from '#shared/domain/layout';
import { seededRandom, shuffled } from '#shared/math/random';
import { WORTH_A_LOOK } from '#shared/suspects/suspect';
import { mean, pick, sumBy } from 'es-toolkit';
import { ellipse, lacks, readRecords } from '../test/support/data';
import { plannedEssays } from '../test/support/planned';
import { command, projectOf } from './support/processes';
import { duration, printTable } from './support/report';

const SPOILT = 0.05;
const SHIFT = 1.5;
const SEEDS = [1, 2, 3, 4, 5];
const SIX = [...'HMSROC'];

/** Imports the records into a new project, and times one command on it. */
function measure(records: object[], scale: string, name: string, ...options: string[]) {
  const { seconds, stdout } = command(name, projectOf(records, scale), ...options, '--json');
  return { ms: 1000 * seconds, ...JSON.parse(stdout) };
}

function averagePrecision(ranking: boolean[], planted: number): number {
  let found = 0;
  return sumBy([...ranking.keys()], (at) => (ranking[at] ? ++found / (at + 1) : 0)) / planted;
}

const spread = (values: number[]) =>
  `${mean(values).toFixed(3)} (${Math.min(...values).toFixed(2)} to ${Math.max(...values).toFixed(2)})`;

/** Up or down by the toss of a coin, but the other way where that would leave the scale. */
function scoreTrial(seed: number, alone: boolean) {
  const [records, random] = [ellipse(), seededRandom(seed)];
  const moved = shuffled(records, random).slice(0, Math.round(SPOILT * records.length));
  for (const { scores } of moved) {
    const shift = random() < 0.5 ? SHIFT : -SHIFT;
    const score = scores.cohesion.final + shift;
    scores.cohesion.final = score < 1 || score > 5 ? score - 2 * shift : score;
  }
  if (alone) for (const record of records) record.scores = pick(record.scores, ['cohesion']);
  const { ms, suspects } = measure(records, '1:5:0.5', 'suspects', '--trait', 'cohesion');
  const ids = new Set(moved.map(({ id }) => id));
  const ranking = suspects.map(({ id }: any) => ids.has(id));
  const listed = suspects.filter(({ doubt }: any) => doubt >= WORTH_A_LOOK).length;
  const caught = ranking.slice(0, listed).filter(Boolean).length;
  return { ms, precision: averagePrecision(ranking, ids.size), listed, caught };
}

function labelTrial(seed: number) {
  const random = seededRandom(seed);
  const records = readRecords('persuade-train.jsonl').map(({ id, text, spans }) => {
    const units = segment(text).flat();
    const sentences = coveringSpans(units, spans).flatMap((span, at) =>
      span ? { id, start: units[at][0], end: units[at][1], label: span.label } : [],
    );
    return { id, text, spans: sentences };
  });
  const all = records.flatMap(({ spans }) => spans);
  const swapped = shuffled(all, random).slice(0, Math.round(SPOILT * all.length));
  for (const span of swapped)
    span.label = shuffled(
      SIX.filter((label) => label !== span.label),
      random,
    )[0];
  const keys = new Set(swapped.map(({ id, start }) => `${id} ${start}`));
  const { ms, suspects } = measure(records, '1:4:0.5', 'suspects', '--kind', 'labels');
  const ranking: boolean[] = suspects.map(({ id, start }: any) => keys.has(`${id} ${start}`));
  const top = ranking.slice(0, 100).filter(Boolean).length / 100;
  const listed = suspects.filter(({ doubt }: any) => doubt >= WORTH_A_LOOK).length;
  const caught = ranking.slice(0, listed).filter(Boolean).length;
  return {
    ms,
    top,
    precision: averagePrecision(ranking, keys.size),
    listed,
    caught,
    planted: keys.size,
  };
}

const summary = (trials: { ms: number; precision: number; listed: number; caught: number }[]) => [
  spread(trials.map(({ precision }) => precision)),
  Math.round(mean(trials.map(({ listed }) => listed))),
  Math.round(mean(trials.map(({ caught }) => caught))),
  duration(mean(trials.map(({ ms }) => ms))),
];
const SUMMARY = ['Average precision', 'Worth a look', 'Planted among them', 'Time'];

if (!lacks('ellipse-train.jsonl'))
  printTable('', [
    ['50 of 1,003 cohesion scores moved by 1.5', ...SUMMARY],
    ['That trait alone', ...summary(SEEDS.map((seed) => scoreTrial(seed, true)))],
    ['With the other traits', ...summary(SEEDS.map((seed) => scoreTrial(seed, false)))],
  ]);
if (!lacks('persuade-train.jsonl')) {
  const trials = SEEDS.slice(0, 3).map(labelTrial);
  printTable('', [
    ['Sentence labels swapped', 'Planted in the top 100', ...SUMMARY],
    [trials[0].planted, spread(trials.map(({ top }) => top)), ...summary(trials)],
  ]);
}
const { ms, rows } = measure(plannedEssays(300), '1:4:0.5', 'arms');
const fixed = (value: number) => value.toFixed(3);
printTable('', [
  [`Rlsa on 300 made-up essays (${duration(ms)})`, 'S3', 'QWK', 'Change in S3, 95% interval'],
  ['rules', fixed(rows[0].before.s3), fixed(rows[0].before.qwk), ''],
  ...rows.map(({ name, after, intervals: { s3 } }: any) => [
    ...[name, fixed(after.s3), fixed(after.qwk)],
    `${fixed(s3.low)} to ${fixed(s3.high)}`,
  ]),
]);
