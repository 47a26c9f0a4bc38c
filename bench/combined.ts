/** The `combined` scorer on ELLIPSE (Crossley et al. 2023), beside the Python `tfidf` baseline. */
import { decimal, percent } from '#shared/domain/words';
import { figure } from '#shared/learning/evaluation/report';
import { seededRandom, shuffled } from '#shared/math/random';
import { meanBy, median, range } from 'es-toolkit';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { CLI, ROOT, startServer } from '../test/support/built';
import { ellipse, lacks } from '../test/support/data';
import { CHANGES, hasFourParagraphs, paragraphsOf, withoutBreaks } from './support/disorder';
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

const TRAIT = ['--trait', 'cohesion'];
const all = ellipse(Infinity);
const first = all.slice(0, 1003);
const rest = all.slice(1003);
const goldOf = (record: any): number => record.scores.cohesion.final;
const stripped = (records: any[]) =>
  records.map((each) => ({ ...each, text: withoutBreaks(each.text) }));

const evaluate = (project: string, trait = 'cohesion') =>
  command('evaluate', project, '--trait', trait, '--json');
const figuresOf = ({ stdout }: { stdout: string }) =>
  JSON.parse(stdout).systems.find(({ system }: any) => system === 'combined');
const both = ({ s3, qwk }: any) => `${figure(s3)}, ${figure(qwk)}`;

function scorerOf(project: string): (texts: string[]) => any[] {
  const model = scratch();
  command('train', project, ...TRAIT, '--out', model);
  return (texts) =>
    command('score', model, recordsFile(texts.map((text) => ({ text }))), '--json')
      .stdout.trim()
      .split('\n')
      .map((line) => JSON.parse(line));
}

/** For each change, the share of unseen essays whose raw score it lowers (or, pasted twice, raises). */
function sensitivity(score: (texts: string[]) => any[], prepare = (text: string) => text) {
  const texts = rest
    .map(({ text }) => text)
    .filter(hasFourParagraphs)
    .slice(0, 1000);
  const before = score(texts.map(prepare));
  const random = seededRandom(1);
  return Object.fromEntries(
    Object.entries(CHANGES).map(([name, change]) => {
      const after = score(texts.map((text) => prepare(change(text, random))));
      const moved = (at: number) =>
        name === 'twice'
          ? after[at].raw - before[at].raw > 0.1
          : before[at].raw - after[at].raw > 0.05;
      return [name, percent(meanBy(range(texts.length), (at) => +moved(at)))];
    }),
  );
}

/** Essays of the paragraphs of others with the same score. */
function recombined(size: number): object[] {
  const random = seededRandom(size);
  const donors = new Map<number, string[][]>();
  for (const each of all)
    donors.set(goldOf(each), [...(donors.get(goldOf(each)) ?? []), paragraphsOf(each.text)]);
  return range(size).map((at) => {
    const { text, scores } = all[at % all.length];
    const alike = donors.get(scores.cohesion.final)!;
    const paragraphs = paragraphsOf(text).map((_, place) => {
      const donor = alike[Math.floor(random() * alike.length)];
      return donor[Math.min(place, donor.length - 1)];
    });
    return { id: `r${at}`, text: paragraphs.join('\n\n'), scores: { cohesion: scores.cohesion } };
  });
}

function trainingCost(size: number) {
  const project = projectOf(recombined(size));
  const report = 'process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
  const args = [
    '--import',
    `data:text/javascript,${report}`,
    CLI,
    'train',
    project,
    '--out',
    scratch(),
  ];
  const runs = range(size > 1000 ? 1 : 3).map(() => {
    const started = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    if (status !== 0) throw new Error(stderr);
    return {
      seconds: (performance.now() - started) / 1000,
      kilobytes: Number(stdout.trim().split('\n').pop()),
    };
  });
  return {
    seconds: median(runs.map((run) => run.seconds)),
    gigabytes: runs[0].kilobytes / 2 ** 20,
  };
}

/** In `serve`: from one changed score to the new model on disk, and a reader's saves meanwhile. */
async function retraining(folder: string) {
  const server = await startServer(scratch(), folder);
  await server.call(undefined, 'people.join', { name: 'Lead' });
  const lead = (method: string, input = {}) => server.call('Lead', method, input);
  const { trait } = await lead('models.overview');
  await lead('duties.set');
  const { key: essay } = (await lead('annotate.open')).reading;
  const { rows } = await lead('essays.list', { limit: 20 });
  const others = rows.filter(({ key }: any) => key !== essay);
  const [seconds, saves] = [[], []] as number[][];
  for (const round of range(7)) {
    await lead('duties.set', { retrains: false });
    await lead('adjudicate.decide', { essay: others[round].key, scores: { [trait]: 1.25 } });
    const started = performance.now();
    let isDone = false;
    const done = lead('duties.set', { retrains: true }).finally(() => (isDone = true));
    // The first rounds time the retraining alone, the last ones a reader's keys during it.
    while (round > 4 && !isDone) {
      const pressed = performance.now();
      await lead('annotate.save', { essay, change: { note: String(saves.length) } });
      saves.push(performance.now() - pressed);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    await done;
    if (round <= 4) seconds.push((performance.now() - started) / 1000);
    if ((await lead('models.overview')).current.stale) throw new Error('It did not retrain.');
  }
  await server.stop();
  return { seconds: median(seconds), usualSave: median(saves), slowestSave: Math.max(...saves) };
}

const file = recordsFile(first);
const project = projectOf(first);
function copyOfProject(): string {
  const copy = scratch();
  cpSync(project, copy, { recursive: true });
  return copy;
}
function fromBareFile() {
  const fresh = scratch();
  const { seconds } = command('import', fresh, file, '--scale', '1:5:0.5');
  const result = evaluate(fresh);
  return { ...result, seconds: seconds + result.seconds };
}
const [ours, bare, python] = race([
  () => evaluate(copyOfProject()),
  fromBareFile,
  ...(hasBaselines() ? [() => baseline('tfidf', file, 'cohesion')] : []),
]);
if (!python)
  console.log(
    'No Python baseline: set HALFPOINT_PYTHON to a Python with scikit-learn and Biopython.\n',
  );
const timeOf = (seconds: number) =>
  `${decimal(seconds)} s${python ? `, 1/${decimal(python.seconds / seconds, 1)}` : ''}`;

const score = scorerOf(project);
const unseen = score(rest.map(({ text }) => text));
const coverage = (estimates: any[]) =>
  `${decimal(100 * meanBy(range(rest.length), (at) => +(estimates[at].low <= goldOf(rest[at]) && goldOf(rest[at]) <= estimates[at].high)), 1)}%`;
const moved = sensitivity(score);
const again = await retraining(copyOfProject());
const [small, large] = [1000, 10_000].map(trainingCost);
printTable('ELLIPSE cohesion', [
  ['Measure', 'Target', '`combined`', 'Python `tfidf`'],
  [
    'First 1,003, five folds: S3, QWK',
    '≤ .255, ≥ .63',
    both(figuresOf(ours)),
    python ? both(JSON.parse(python.stdout)) : '',
  ],
  [
    'All 3,911, five folds: S3, QWK',
    '≤ .255, ≥ .63',
    both(figuresOf(evaluate(projectOf(all)))),
    '',
  ],
  ['90% intervals cover, on 2,908 unseen essays', '87–94%', coverage(unseen), ''],
  ['Falls by over .05: paragraphs shuffled', '≥ 70%', moved.paragraphs, ''],
  ['The same: sentences shuffled', '≥ 85%', moved.sentences, ''],
  ['The same: sentences shuffled inside their paragraphs', '', moved.withinParagraphs, ''],
  ['The same: conclusion moved to the front', '≥ 70%', moved.conclusionFirst, ''],
  ['Rises by over .1: pasted twice', '≤ 5%', moved.twice, ''],
  [
    'Unseen essays with a flag',
    '',
    percent(meanBy(unseen, ({ flags }) => +(flags.length > 0))),
    '',
  ],
  [
    '`evaluate` on the first 1,003',
    '≤ 1/4',
    timeOf(ours.seconds),
    python ? `${decimal(python.seconds)} s` : '',
  ],
  ['The same with `import`', '≤ 1/2', timeOf(bare.seconds), ''],
  ['Retraining after one changed score', '≤ 1/40', timeOf(again.seconds), ''],
  [
    'Saving a key press meanwhile: median, slowest',
    '',
    `${decimal(again.usualSave, 0)} ms, ${decimal(again.slowestSave, 0)} ms`,
    '',
  ],
  ['`train` on 10,000: memory', '≤ 2 GB', `${decimal(large.gigabytes)} GB`, ''],
  [
    'The same: time, against 1,000',
    '≤ 15 times',
    `${decimal(large.seconds, 1)} s, ${decimal(large.seconds / small.seconds, 1)} times`,
    '',
  ],
]);

const parts = [first, all.slice(1003, 2006), all.slice(2006, 3009)];
const projects = [project, projectOf(parts[1]), projectOf(parts[2]), projectOf(stripped(first))];
printTable('Other parts and traits, five folds: S3, QWK', [
  ['Trait', 'First 1,003', 'Second 1,003', 'Third 1,003', 'First, breaks stripped'],
  ...['cohesion', 'vocabulary', 'grammar'].map((trait) => [
    trait,
    ...projects.map((each) => both(figuresOf(evaluate(each, trait)))),
  ]),
]);

const flat = sensitivity(scorerOf(projects[3]), withoutBreaks);
printTable('Falls by over .05, with the breaks stripped in training and scoring', [
  ['Paragraphs shuffled', 'Sentences shuffled', 'Conclusion to the front'],
  [flat.paragraphs, flat.sentences, flat.conclusionFirst],
]);

const DRAWS = 3;
printTable(`Few scored essays: mean of ${DRAWS} draws, on 2,908 unseen essays`, [
  ['Essays', 'S3', 'S3 of their mean', 'Intervals cover'],
  ...[50, 200].map((size) => {
    const draws = range(DRAWS).flatMap((seed) => {
      const drawn = shuffled(first, seededRandom(seed)).slice(0, size);
      const estimates = scorerOf(projectOf(drawn))(rest.map(({ text }) => text));
      return estimates.map((estimate, at) => ({
        ...estimate,
        gold: goldOf(rest[at]),
        mean: meanBy(drawn, goldOf),
      }));
    });
    return [
      size,
      figure(meanBy(draws, ({ raw, gold }) => (raw - gold) ** 2)),
      figure(meanBy(draws, ({ mean, gold }) => (mean - gold) ** 2)),
      percent(meanBy(draws, ({ low, gold, high }) => +(low <= gold && gold <= high))),
    ];
  }),
]);

const sample = readFileSync(`${ROOT}/resources/sample/essays.jsonl`, 'utf8').trim().split('\n');
const ofSample = projectOf(
  sample.map((line) => JSON.parse(line)),
  '1:4:0.5',
);
const { systems } = JSON.parse(
  command('evaluate', ofSample, '--system', 'Avg,Rlsa,combined', '--json').stdout,
);
printTable('The sample, whose essays are model-written and model-labelled, in five folds', [
  ['System', 'n', 'S3, QWK'],
  ...systems.map((each: any) => [each.system, each.n, both(each)]),
]);

const shuffles = range(5).map((seed) => {
  const donors = shuffled(first, seededRandom(seed));
  const project = projectOf(first.map((record, at) => ({ ...record, scores: donors[at].scores })));
  return JSON.parse(
    command('evaluate', project, ...TRAIT, '--system', 'Avg,combined', '--json').stdout,
  ).systems;
});
const shuffledS3 = (at: number) => meanBy(shuffles, (systems) => systems[at].s3);
console.log(
  `Mean S3 over five shuffles of the scores: ${figure(shuffledS3(1) / shuffledS3(0))} of Avg’s`,
);
