/** The labeller that learns, on essays that it did not train on. */
import { OWNER } from '#core/context';
import { dispatch } from '#core/dispatch';
import { Workspace } from '#core/workspace';
import { decimal } from '#shared/domain/words';
import { labelsBy } from '#shared/labelling/learned/labeller';
import { teach } from '#shared/labelling/learned/trial';
import { seededRandom, shuffled } from '#shared/math/random';
import { segment } from '#shared/text/segment';
import { mean, meanBy, median, range } from 'es-toolkit';
import { jsonLines, WORKER } from '../test/support/built';
import { ellipse, lacks } from '../test/support/data';
import { characterFigures, GROUND, persuade, taughtOn } from './support/persuade';
import { scratch } from './support/processes';
import { duration, printTable, timed } from './support/report';

if (['persuade-train.jsonl', 'ellipse-train.jsonl'].some(lacks)) process.exit();

const all = persuade();
const three = (value: number) => decimal(value, 3);
const DRAWS = 5;

function accuracy() {
  const curve = [1, 2, 3, 5, 10, 25, 100].map((size) => {
    const draws = range(DRAWS).map((seed) => {
      const essays = shuffled(all, seededRandom(seed));
      const [training, tested] = [essays.slice(0, size), essays.slice(size)];
      const [rules, taught] = [[], training].map((some) =>
        characterFigures(taughtOn(some, tested)),
      );
      return {
        ...taught,
        isBelow: taught.accuracy < rules.accuracy || taught.macroF1 < rules.macroF1,
      };
    });
    return [
      size,
      three(meanBy(draws, (draw) => draw.accuracy)),
      three(meanBy(draws, (draw) => draw.macroF1)),
      `${draws.filter(({ isBelow }) => isBelow).length} of ${DRAWS}`,
    ];
  });
  const folds = range(5).flatMap((fold) =>
    taughtOn(
      all.filter((_, at) => at % 5 !== fold),
      all.filter((_, at) => at % 5 === fold),
    ),
  );
  const row = (name: string, { accuracy, macroF1 }: ReturnType<typeof characterFigures>) => [
    name,
    three(accuracy),
    three(macroF1),
    '',
  ];
  printTable('PERSUADE, by labelled character:', [
    ['Essays learned from', 'Accuracy', 'Macro F1', 'Draws below the rules'],
    row('None: the rules', characterFigures(taughtOn([], all))),
    ...curve,
    row('All 822, in five folds', characterFigures(folds)),
    row('The same, with spaces between sentences as misses', characterFigures(folds, true)),
  ]);
}

/** Real paragraphs under a made-up scheme, which goes by their place, length and opening word. */
function ownScheme() {
  const essays = ellipse(400).map(({ text }) => {
    const layout = segment(text);
    const paragraph = layout.map((sentences, at) => {
      if (/^(first|second|third|finally|last)/i.test(text.slice(...sentences[0]))) return 'L';
      return sentences.length < 3 ? 'S' : at === 1 ? 'R' : at ? 'B' : 'C';
    });
    return { text, layout, gold: { sentence: [], paragraph } };
  });
  const ground = { ...GROUND, labels: { ...GROUND.labels, paragraph: 'IBCRLS' } };
  const rightAfter = (size: number) => {
    const { labeller } = teach(essays.slice(0, size), ground);
    const hits = essays
      .slice(100)
      .flatMap((essay) =>
        Array.from(
          labelsBy(labeller, essay).outline,
          (id, at) => +(id === essay.gold.paragraph[at]),
        ),
      );
    return [size || 'None: the rules', three(mean(hits))];
  };
  printTable('A made-up paragraph scheme:', [
    ['Essays learned from', 'Accuracy'],
    ...[0, 25, 100].map(rightAfter),
  ]);
}

async function speed() {
  const workspace = new Workspace({ workerFile: WORKER, projectsFolder: scratch() });
  const call = (method: string, input = {}, person?: string): Promise<any> =>
    dispatch(workspace, person ? { person } : OWNER, method as never, input as never);
  await call('projects.create', { name: 'Labeller', lead: 'Ana' });
  const records = all.map(({ text, spans }, at) => (at < 100 ? { text, spans } : { text }));
  await call('essays.import', {
    files: [{ name: 'essays.jsonl', bytes: Buffer.from(jsonLines(records)) }],
  });
  const keys = [...workspace.project!.state.essays.keys()];
  const first = await timed(() => call('labeller.status'));
  const [retrainings, worked, idle, busy, opens]: number[][] = [[], [], [], [], []];
  for (const round of range(5)) {
    const essay = keys[200 + round];
    opens.push(await timed(() => call('annotate.open', { essay }, 'Ana')));
    let edits = 0;
    const save = () =>
      timed(() => call('annotate.save', { essay, change: { note: `${edits++}` } }, 'Ana'));
    while (idle.length < 20 * (round + 1)) idle.push(await save());
    const sentence = { [all[round].layout[0][0].join('-')]: 'U' };
    await call('adjudicate.decide', {
      essay: keys[round],
      scores: {},
      labels: { sentence, paragraph: {} },
    });
    let isDone = false;
    const before = process.cpuUsage();
    const retraining = timed(() => call('labeller.status')).finally(() => (isDone = true));
    while (!isDone) {
      busy.push(await save());
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    retrainings.push(await retraining);
    const { user, system } = process.cpuUsage(before);
    worked.push((user + system) / 1000);
  }
  await workspace.close();
  const spread = (times: number[]) =>
    `${duration(median(times))} (${duration(Math.max(...times))})`;
  printTable('With 100 labelled essays:', [
    ['Step', 'Median (longest)'],
    ['First training and trial, with the start of its thread', duration(first)],
    ['Retraining and trial', spread(retrainings)],
    ['The same in processor time, of all threads', spread(worked)],
    ['Opening an essay, with new suggestions', spread(opens)],
    ['Saving a key press', spread(idle)],
    ['Saving a key press during retraining', spread(busy)],
  ]);
}

await speed();
ownScheme();
accuracy();
