/** The speed of the Agreement page, and how often its intervals and findings are right. */
import { answer } from '#core/dispatch';
import { Workspace } from '#core/workspace';
import { DEFAULT_SCALE, describeScale } from '#shared/domain/scale';
import { median, range } from 'es-toolkit';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { halfpoint, jsonLines, startServer, WORKER } from '../test/support/built';
import {
  coverage,
  simulatedLabels,
  simulatedScores,
  soundTeam,
  troubledTeam,
} from '../test/support/ratings';
import { accusations, PLANTED, playRound, type Call } from '../test/support/round';

const SEEDS = Number(process.env.HALFPOINT_SEEDS ?? 100);
const SIMULATIONS = 20 * SEEDS;
const home = mkdtempSync(join(tmpdir(), 'halfpoint-'));

const row = (...cells: unknown[]) => console.log(`| ${cells.join(' | ')} |`);
function heading(...cells: string[]) {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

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

function run(...args: string[]) {
  const { status, stderr } = halfpoint(...args);
  if (status !== 0) throw new Error(stderr);
}

async function speed(size: number, scale = DEFAULT_SCALE) {
  const [project, file, table] = ['', '.jsonl', '.csv'].map((ending) =>
    join(home, `${size}-${scale.max}${ending}`),
  );
  const essays = records(size, scale);
  const scaleText = `${scale.min}:${scale.max}:${scale.step}`;
  writeFileSync(file, jsonLines(essays));
  const ratings = essays.flatMap(({ id, scores }) =>
    Object.entries(scores.organization).map((score) => `${id},${score}`),
  );
  writeFileSync(table, ['essay,rater,score', ...ratings].join('\n'));
  run('import', project, file, '--scale', scaleText);

  const server = await startServer(home, project);
  await server.call(undefined, 'people.join', { name: 'Lead' });
  await server.call('Lead', 'project.overview');
  let longestWait = 0;
  async function page() {
    let isOpen = false;
    const opening = timed(() =>
      Promise.all([
        server.call('Lead', 'agreement.scores'),
        server.call('Lead', 'agreement.labels'),
      ]),
    ).finally(() => (isOpen = true));
    while (!isOpen) {
      longestWait = Math.max(longestWait, await timed(() => server.call('Lead', 'people.choices')));
      await pause(50);
    }
    return opening;
  }
  const first = await page();
  const later = median([await page(), await page(), await page()]);
  await server.stop();
  row(
    size,
    describeScale(scale),
    first,
    later,
    longestWait,
    await timed(() => run('agreement', table, '--json', '--scale', scaleText)),
    await timed(() => run('agreement', project, '--json')),
    await timed(() => run('report', project, '--out', join(home, 'report.html'))),
  );
}

/** What the Agreement page says of the readers at the end of each round. */
async function rounds(team: typeof troubledTeam): Promise<string[][]> {
  const workspace = new Workspace({ workerFile: WORKER, projectsFolder: home });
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

try {
  console.log(
    'Milliseconds. The page is scores and both kinds of label, with every interval, over HTTP.',
  );
  heading(
    'Essays',
    'Scale',
    'Page, first time',
    'Page, again',
    'Longest wait of another call',
    '`agreement` on a table',
    'On the project',
    '`report`',
  );
  await speed(1000);
  await speed(10_000);
  await speed(1000, { min: 0, max: 60, step: 1 });

  if (SEEDS > 0) {
    const covered = coverage(SIMULATIONS, 200);
    heading(`95% intervals in ${SIMULATIONS} simulations of 200 essays`, 'Cover');
    row('QWK', `${(covered.qwk * 100).toFixed(1)}%`);
    row('Interval alpha', `${(covered.alpha * 100).toFixed(1)}%`);

    heading('Rounds of 600 essays and 12 graders, one of whom drops out', `Seeds of ${SEEDS}`);
    const troubled = await rounds(troubledTeam);
    const habits = ['harsh by 0.4', 'with 2.5 times the noise', 'drifting by 0.8'];
    PLANTED.forEach((planted, at) =>
      row(
        `The grader ${habits[at]} is named for it`,
        troubled.filter((found) => found.includes(planted)).length,
      ),
    );
    row(
      'A sound grader is named beside them',
      troubled.filter((found) => found.some((text) => !/^Grader [123] /.test(text))).length,
    );
    row(
      'All are sound, and someone is named',
      (await rounds(soundTeam)).filter((found) => found.length > 0).length,
    );
  }
} finally {
  rmSync(home, { recursive: true });
}
