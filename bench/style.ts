/** The tables of Song and Zhao 2013 on ELLIPSE cohesion, which is not that paper's corpus. */
import { readNorms } from '#core/files/readNorms';
import { decimal, percent } from '#shared/domain/words';
import { evaluate } from '#shared/learning/evaluation/evaluate';
import { styleFeatures } from '#shared/learning/style/features';
import { sentimentOf, strengthOf } from '#shared/learning/style/norms';
import {
  FEATURE_SET_NAMES,
  FEATURE_SETS,
  LEARNER_IDS,
  LEARNER_NAMES,
  styleSystemName,
} from '#shared/learning/style/variants';
import { lookUp } from '#shared/learning/style/wordTable';
import { seededRandom, shuffled } from '#shared/math/random';
import { fitStandardiser, standardised } from '#shared/math/standardise';
import { meanBy, range } from 'es-toolkit';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATA, ellipse, lacks } from '../test/support/data';
import { contextWith } from '../test/support/learning';
import { printTable } from './support/report';
import { withoutBreaks } from './support/disorder';

const NORM_FILES = [
  'norms/GlasgowNorms.csv',
  'norms/AoA_ratings_Kuperman_et_al_BRM.csv',
  'norms/subjclueslen1-HLTEMNLP05.tff',
];
if (['ellipse-train.jsonl', ...NORM_FILES].some(lacks)) process.exit();

const scale = { min: 1, max: 5, step: 0.5 };
const SELECTED = LEARNER_IDS.map((learner) => styleSystemName(learner, 'selected'));
const LEARNERS = Object.values(LEARNER_NAMES);

/** The style systems look at the text alone. Each run needs its own array: work is kept by it. */
const corpus = (size: number, hasBreaks = true) =>
  ellipse(size).map(({ id, text, fold, scores }) => ({
    key: id,
    fingerprint: text,
    text: hasBreaks ? text : withoutBreaks(text),
    layout: [],
    labels: { outline: '', sentences: [] },
    gold: scores.cohesion.final,
    ratings: [],
    fold,
  }));

async function run(essays, extras: string[], norms = {}, split: 'given' | 'holdout' = 'given') {
  const experiment = { systems: [], extras, split };
  const { results } = await evaluate(
    [{ scale, essays }],
    experiment,
    contextWith({ scale, norms }),
  );
  return Object.fromEntries(results.systems.map((result) => [result.system, result]));
}

const first = corpus(1003);
const started = performance.now();
for (const { text } of first) styleFeatures(text);
console.log(
  `Features of 1,003 essays, no word cached: ${Math.round(performance.now() - started)} ms\n`,
);

const files = NORM_FILES.map((name) => ({ name, bytes: readFileSync(join(DATA, name)) }));
const rated = Object.fromEntries(
  (await readNorms(files)).map(({ kind, values }) => [kind, values]),
);
const NORMS = Object.entries({ 'Stand-in norms': {}, 'Rated norms': rated });

const every = FEATURE_SETS.flatMap((set) => LEARNER_IDS.map((id) => styleSystemName(id, set)));
for (const [name, norms] of NORMS) {
  const both = [
    await run(corpus(1003), every, norms),
    await run(corpus(1003, false), every, norms),
  ];
  printTable(`${name}: QWK on the first 1,003 in five folds, with / without paragraph breaks`, [
    ['Features', ...LEARNERS],
    ...FEATURE_SETS.map((set) => [
      FEATURE_SET_NAMES[set],
      ...LEARNER_IDS.map((id) =>
        both.map((of) => decimal(of[styleSystemName(id, set)].qwk!)).join(' / '),
      ),
    ]),
  ]);
}

const heldOut = [['Norms', 'Breaks', 'Avg', ...LEARNERS]];
for (const [name, norms] of NORMS)
  for (const hasBreaks of [true, false]) {
    const results = await run(corpus(Infinity, hasBreaks), ['Avg', ...SELECTED], norms, 'holdout');
    const cells = Object.values(results).map(
      ({ qwk, s3 }) => `${decimal(qwk!)} (${decimal(s3, 3)})`,
    );
    heldOut.push([name, hasBreaks ? 'kept' : 'stripped', ...cells]);
  }
printTable('Forward selection on all essays, split 70/30: QWK (S3)', heldOut);

const shuffles = [];
for (const seed of range(5)) {
  const donors = shuffled(first, seededRandom(seed));
  const essays = first.map((essay, at) => ({ ...essay, gold: donors[at].gold }));
  shuffles.push(await run(essays, ['Avg', ...SELECTED]));
}
const meanS3 = (system: string) => meanBy(shuffles, (results) => results[system].s3);
printTable('Mean S3 over five shuffles of the first 1,003 scores, as a multiple of Avg’s', [
  LEARNERS,
  SELECTED.map((system) => decimal(meanS3(system) / meanS3('Avg'), 3)),
]);

function correlation(pairs: number[][]): string {
  const standardiser = fitStandardiser(pairs);
  const scores = pairs.map((pair) => standardised(standardiser, pair));
  return `r = ${decimal(meanBy(scores, ([a, b]) => a * b))}`;
}
function emotionAgreement(pairs: number[][]): string {
  const same = (of: (emotion: number) => string) =>
    percent(meanBy(pairs, ([a, b]) => Number(of(a) === of(b))));
  return `sentiment ${same(sentimentOf)}, strength ${same(strengthOf)}`;
}
printTable('The stand-ins against the rated norms', [
  ['Norm', 'Rated words covered', 'Agreement'],
  ...Object.entries(rated).map(([kind, values]) => {
    const all = Object.entries(values).map(([word, value]) => [value, lookUp(word)?.[kind]]);
    const pairs = all.filter(([, standIn]) => standIn !== undefined);
    const agreement = kind === 'emotion' ? emotionAgreement : correlation;
    return [kind, percent(pairs.length / all.length), agreement(pairs)];
  }),
]);
