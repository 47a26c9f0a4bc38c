/** The speed of the Agreement page, and how often its intervals and findings are right. */
import { answer } from '#core/dispatch';
import { Workspace } from '#core/workspace';
import { DEFAULT_SCALE, describeScale } from '#shared/domain/scale';
import { decimal } from '#shared/domain/words';
import { median, range } from 'es-toolkit';
import { rmSync, writeFileSync } from 'node:fs';
import { startServer, WORKER } from '../test/support/built';
import {
  coverage,
  simulatedLabels,
  simulatedScores,
  soundTeam,
  troubledTeam,
} from '../test/support/ratings';
import { accusations, PLANTED, playRound, type Call } from '../test/support/round';
import { watchOtherCalls } from './support/otherCalls';
import { command, projectOf, scratch } from './support/processes';
import { duration, printTable, timed } from './support/report';

const SEEDS = Number(process.env.HALFPOINT_SEEDS ?? 100);
const SIMULATIONS = 20 * SEEDS;

/** Essays of 5 paragraphs and 20 sentences, each scored and labelled by two of twelve readers. */
function records(size: number, scale = DEFAULT_SCALE) {
  const essays = simulatedScores(1, size, troubledTeam(), scale);
  const [sentences, paragraphs] = [simulatedLabels(essays, 20, 10), simulatedLabels(essays, 5, 4)];
  return essays.map(({ id, reads }, at) => {
    const sentence = `Plan ${String(at).padStart(5, '0')} is wise. `;
    const paragraph = `${sentence.repeat(4)}\n\n`;
    const start = (unit: number) =>
      Math.floor(unit / 4) * paragraph.length + (unit % 4) * sentence.length;
    const spans = (labels: number[], letters: string, length: number) =>
      labels.map((label, unit) => ({
        start: start(unit * length),
        end: start(unit * length) + length * sentence.length - 1,
        label: letters[label],
      }));
    const work = (read: number) => ({
      spans: spans(sentences[at].reads[read].labels, 'ESMHCRPTOU', 1),
      paragraphSpans: spans(paragraphs[at].reads[read].labels, 'BICR', 4),
      submittedAt: new Date(1e12 + at * 60_000).toISOString(),
      activeMs: 60_000,
      guideline: 1,
      labeller: at % 5 ? 'rules' : undefined,
    });
    return {
      id,
      set: `Set ${at % 3}`,
      text: paragraph.repeat(5),
      scores: {
        organization: Object.fromEntries(reads.map(({ reader, score }) => [reader, score])),
      },
      reads: Object.fromEntries(reads.map(({ reader }, read) => [reader, work(read)])),
    };
  });
}

async function speed(size: number, scale = DEFAULT_SCALE) {
  const essays = records(size, scale);
  const scaleText = `${scale.min}:${scale.max}:${scale.step}`;
  const [project, table] = [projectOf(essays, scaleText), `${scratch()}.csv`];
  const ratings = essays.flatMap(({ id, scores }) =>
    Object.entries(scores.organization).map((score) => `${id},${score}`),
  );
  writeFileSync(table, ['essay,rater,score', ...ratings].join('\n'));

  const server = await startServer(scratch(), project);
  await server.call(undefined, 'people.join', { name: 'Lead' });
  await server.call('Lead', 'project.overview');
  const others = await watchOtherCalls(server);
  const page = (seed?: number) =>
    timed(() =>
      Promise.all([
        server.call('Lead', 'agreement.scores', { seed }),
        server.call('Lead', 'agreement.labels', { seed }),
      ]),
    );
  const [first, unchanged] = [await page(), await page()];
  const anew = median([await page(1), await page(2), await page(3)]);
  const longestWait = await others.longestWait();
  await others.stop();
  await server.stop();
  const commands = [
    ['agreement', table, '--json', '--scale', scaleText],
    ['agreement', project, '--json'],
    ['report', project, '--out', `${scratch()}.html`],
  ].map((args) => 1000 * command(...args).seconds);
  const times = [first, unchanged, anew, longestWait, ...commands];
  return [size, describeScale(scale), ...times.map(duration)];
}

/** What the Agreement page says of the readers at the end of each round. */
async function rounds(team: typeof troubledTeam): Promise<string[][]> {
  const workspace = new Workspace({ workerFile: WORKER, projectsFolder: scratch() });
  const call: Call = async (person, method, input) => {
    const reply = await answer(workspace, { person, method, input });
    if ('error' in reply) throw new Error(reply.error.message);
    return reply.value;
  };
  const found: string[][] = [];
  for (const seed of range(SEEDS)) {
    const { lead, adjudicate } = await playRound(call, seed, team());
    await adjudicate();
    const { finished, essays } = await lead('team.board');
    if (finished !== essays)
      throw new Error(`Seed ${seed} left ${essays - finished} essays without a final score.`);
    found.push(accusations(await lead('agreement.scores')));
    const folder = workspace.project!.store.location;
    await call(undefined, 'projects.close');
    rmSync(folder, { recursive: true });
  }
  await workspace.close();
  return found;
}

printTable('The page is scores and both kinds of label, with every interval, over HTTP.', [
  [
    ...['Essays', 'Scale', 'Page, first time', 'Again, unchanged', 'Measured anew'],
    ...['Longest wait of another call', '`agreement` on a table', 'On the project', '`report`'],
  ],
  await speed(1000),
  await speed(10_000),
  await speed(1000, { min: 0, max: 60, step: 1 }),
]);

if (SEEDS > 0) {
  const coverageOf = (essays: number, resamples: number) => [
    `${essays} essays, ${resamples} resamples`,
    ...Object.values(coverage(SIMULATIONS, essays, resamples)).map(
      (share) => `${decimal(100 * share, 1)}%`,
    ),
  ];
  printTable('', [
    [`95% intervals cover, in ${SIMULATIONS} simulations`, 'QWK', 'Interval alpha'],
    coverageOf(200, 1000),
    coverageOf(1000, 200),
  ]);

  const [troubled, sound] = [await rounds(troubledTeam), await rounds(soundTeam)];
  const habits = ['harsh by 0.4', 'with 2.5 times the noise', 'drifting by 0.8'];
  printTable('', [
    ['Rounds of 600 essays and 12 graders, one of whom drops out', `Seeds of ${SEEDS}`],
    ...PLANTED.map((planted, at) => [
      `The grader ${habits[at]} is named for it`,
      troubled.filter((found) => found.includes(planted)).length,
    ]),
    [
      'A sound grader is named beside them',
      troubled.filter((found) => found.some((text) => !/^Grader [123] /.test(text))).length,
    ],
    ['All are sound, and someone is named', sound.filter((found) => found.length > 0).length],
  ]);
}
