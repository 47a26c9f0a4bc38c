/** A whole scoring round, played through the method table by simulated graders. */
import { DEFAULT_SCALE, roundToScale } from '#shared/domain/scale';
import { seededRandom } from '#shared/math/random';
import { jsonLines, madeUpEssays } from './built';
import { opinion, quality, type Habits } from './ratings';

export type Call = (person: string | undefined, method: string, input?: object) => Promise<any>;

export const COORDINATOR = 'Coordinator';
export const DROPOUT = 'Grader 12';

/** Reads until nothing is left, third reads included. The last grader leaves a third of the way in. */
export async function playRound(call: Call, seed: number, team: Habits[], size = 600) {
  const random = seededRandom(seed);
  const lead = (method: string, input?: object) => call(COORDINATOR, method, input);
  const graders = team.map((_, at) => `Grader ${at + 1}`);
  await call(undefined, 'projects.create', { name: 'Placement', lead: COORDINATOR });
  const bytes = Buffer.from(jsonLines(madeUpEssays(size))).toString('base64');
  await lead('essays.import', { files: [{ name: 'essays.jsonl', bytes }] });
  const [{ key: trait, resolution }] = (await lead('project.overview')).traits;
  await lead('setup.trait', { trait, resolution: { ...resolution, whenApart: 'thirdRead' } });
  await lead('team.assign', { readers: graders, reads: 2, seed });

  const truths = Array.from({ length: size }, () => quality(random));
  const truthOf = (text: string) => truths[Number(/plan (\d+)/.exec(text)![1]) - 1];
  // About a tenth more reads than were assigned, shared by one grader fewer.
  const turns = (2.2 * size) / (team.length - 1);
  for (let turn = 0, reads = 1; reads > 0; turn++) {
    if (turn === Math.round(turns / 3))
      await lead('team.update', { person: graders.pop(), active: false });
    reads = 0;
    for (const [at, grader] of graders.entries()) {
      const { reading } = await call(grader, 'annotate.open', { next: true });
      if (!reading) continue;
      const score = opinion(truthOf(reading.text), team[at], Math.min(turn / turns, 1), random);
      const change = { scores: { [trait]: roundToScale(DEFAULT_SCALE, score) }, submitted: true };
      const activeMs = Math.round(30_000 + 30_000 * random());
      await call(grader, 'annotate.save', { essay: reading.key, change, activeMs });
      reads++;
    }
  }

  async function adjudicate() {
    for (const { key } of await lead('adjudicate.queue')) {
      const { text, seen } = await lead('adjudicate.open', { essay: key });
      const scores = { [trait]: roundToScale(DEFAULT_SCALE, truthOf(text)) };
      await lead('adjudicate.decide', { essay: key, scores, seen, reason: 'Read again.' });
    }
  }
  return { lead, truths, adjudicate };
}

/** Whom the Agreement page names, and for what, as in "Grader 1 harsh". */
export const accusations = ({ parts }: any): string[] =>
  parts[0].findings.flatMap(({ reader, kind }: any) => (reader ? `${reader} ${kind}` : []));

export const PLANTED = ['Grader 1 harsh', 'Grader 2 erratic', 'Grader 3 drift'];
