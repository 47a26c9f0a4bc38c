/** The systems of Persing, Davis and Ng 2010 on ELLIPSE cohesion, which is not that paper's corpus. */
import { decimal } from '#shared/domain/words';
import { LINEUPS } from '#shared/learning/catalogue';
import { figure, MEASURE_NAMES, tableRows, tableText } from '#shared/learning/evaluation/report';
import { FEATURE_GROUPS } from '#shared/learning/organization/variants';
import { seededRandom, shuffled } from '#shared/math/random';
import { meanBy, range } from 'es-toolkit';
import { cpSync } from 'node:fs';
import { ellipse, lacks } from '../test/support/data';
import { withoutBreaks } from './support/disorder';
import {
  baseline,
  command,
  hasBaselines,
  projectOf,
  race,
  recordsFile,
  scratch,
} from './support/processes';
import { printTable } from './support/report';

if (lacks('ellipse-train.jsonl')) process.exit();

const SHUFFLES = 5;
const SYSTEMS = ['Avg', 'Length', ...LINEUPS.table6.slice(1)];

const evaluate = (project: string, systems: string, ...options: string[]) =>
  command('evaluate', project, '--trait', 'cohesion', '--system', systems, '--json', ...options);
const resultsOf = (...args: Parameters<typeof evaluate>) => JSON.parse(evaluate(...args).stdout);

const first = ellipse();
const project = projectOf(first);

/** On a copy, so that there is no stored run. */
const afresh = (systems: string) => () => {
  const copy = scratch();
  cpSync(project, copy, { recursive: true });
  return evaluate(copy, systems);
};
if (hasBaselines()) {
  const file = recordsFile(first);
  const [python, one, ten] = race([
    () => baseline('Rlsa', file, 'cohesion'),
    afresh('Rlsa'),
    afresh('table6'),
  ]);
  const row = (name: string, { seconds }: typeof python, { s3, qwk }: any, target = '') => [
    name,
    decimal(seconds),
    decimal(seconds / python.seconds),
    target,
    figure(s3),
    figure(qwk),
  ];
  const last = ({ stdout }: typeof python) => JSON.parse(stdout).systems.at(-1);
  printTable('Whole processes on the first 1,003, median of three', [
    ['Command', 'Seconds', 'Share of Python’s', 'Target', 'Rlsa’s S3', 'Rlsa’s QWK'],
    row('Python `Rlsa`', python, JSON.parse(python.stdout)),
    row('`evaluate --system Rlsa`', one, last(one), '≤ 0.25'),
    row('`evaluate --system table6`', ten, last(ten), '< 1'),
  ]);
} else
  console.log(
    'No Python baseline: set HALFPOINT_PYTHON to a Python with scikit-learn and Biopython.\n',
  );

const results = resultsOf(project, SYSTEMS.join(), '--feature-groups');
printTable('The first 1,003, with 95% intervals', tableText(tableRows(results, SYSTEMS, 'Avg')));
printTable('Backward elimination of Rl’s feature groups', [
  ['Measure', 'All three', 'First removed', 'Then removed'],
  ...Object.entries<any[]>(results.elimination).map(([measure, steps]) => [
    MEASURE_NAMES[measure],
    ...steps.map(
      ({ removed, error }) =>
        figure(error) + (removed ? ` without ${FEATURE_GROUPS[removed]}` : ''),
    ),
  ]),
]);

const stripped = projectOf(
  first.map((record) => ({ ...record, text: withoutBreaks(record.text) })),
);
const all = ellipse(Infinity);
const whole = projectOf(all);
const others = [stripped, whole].map((of) => resultsOf(of, SYSTEMS.join()).systems);
const shuffles = range(SHUFFLES).map((seed) => {
  const donors = shuffled(first, seededRandom(seed));
  const mixed = first.map((record, at) => ({ ...record, scores: donors[at].scores }));
  return resultsOf(projectOf(mixed), SYSTEMS.join()).systems;
});
const shuffledS3 = (at: number) => meanBy(shuffles, (systems) => systems[at].s3);
printTable(`S3 (QWK), and mean S3 over ${SHUFFLES} shuffles of the scores as a multiple of Avg’s`, [
  ['System', 'First 1,003, breaks stripped', 'All 3,911', 'Shuffled (target ≥ 0.99)'],
  ...SYSTEMS.map((system, at) => [
    system,
    ...others.map((systems) => `${figure(systems[at].s3)} (${figure(systems[at].qwk)})`),
    figure(shuffledS3(at) / shuffledS3(0)),
  ]),
]);

const model = scratch();
const unseen = recordsFile(all.slice(-1000));
const ofRlsa = ['--trait', 'cohesion', '--system', 'Rlsa'];
printTable('Other commands with Rlsa, once each', [
  ['Command', 'Seconds'],
  ['`evaluate` on 3,911', decimal(evaluate(whole, 'Rlsa').seconds)],
  ['`train` on 1,003', decimal(command('train', project, ...ofRlsa, '--out', model).seconds)],
  ['`score` of 1,000 new essays', decimal(command('score', model, unseen, '--json').seconds)],
]);
