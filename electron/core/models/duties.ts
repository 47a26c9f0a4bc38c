/** What a trait's model does by itself: it retrains, reads second and orders the queue. */
import { goldsOf } from '#shared/domain/gold';
import { MODEL, pairKey } from '#shared/domain/lookup';
import type { Opinion } from '#shared/domain/modelRows';
import { oncePer } from '#shared/domain/oncePer';
import { finalScale } from '#shared/domain/traitScales';
import {
  essayToScore,
  goldData,
  groupsOf,
  partOfEssay,
  trainableIn,
} from '#shared/learning/goldData';
import { put } from '#shared/log/event';
import type { State } from '#shared/log/state';
import {
  dutiesOf,
  learnsByItself,
  loneScore,
  refers,
  USEFUL_FROM,
} from '#shared/workflow/modelDuties';
import { shortfallOf } from '#shared/workflow/queue';
import { chunk, isEqual, Mutex, pick, sortBy } from 'es-toolkit';
import type { ProjectContext } from '../context';
import { byKey, fromEssays } from '../jobs/slices';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import { currentModel, modelScores } from './current';
import { isStale } from './data';
import { retrain } from './training';

/** The queue is ordered this far ahead, and again when fewer than `FEW_LESSONS` are left. */
const [LESSONS, FEW_LESSONS] = [200, 40];
/** Samples of larger corpora, since every pair of them is compared. */
const [MOST_SCORED, MOST_CANDIDATES] = [800, 1200];

/** Readers' saves wait for a commit, so each is kept small. */
const OPINIONS_PER_COMMIT = 500;

async function retrainIfDue(context: ProjectContext, trait: string): Promise<void> {
  const { state, project } = context;
  if (!dutiesOf(state, trait).retrains || !learnsByItself(state, trait)) return;
  const trained = state.models.get(trait)?.trained;
  if (trainableIn(groupsOf(state, trait, trained?.perSet ?? false)) < USEFUL_FROM) return;
  if (!trained || (await isStale(project, trained))) await retrain(context, trait);
}

/** Predictions that owe nothing to the essays' own scores. */
async function independentScores(context: ProjectContext, trait: string, essays: string[]) {
  const { file, trainedOn, heldOut } = await currentModel(context.project, trait);
  const { state } = context;
  const { parts } = file.model;
  const seen = new Set(trainedOn.flat());
  const usable = essays.filter((key) => {
    const part = state.essays.has(key) && partOfEssay(state, trait, parts, key);
    return part && (trainedOn[parts.indexOf(part)]?.length ?? file.model.essays) >= USEFUL_FROM;
  });
  const scores = await modelScores(
    context,
    trait,
    usable.filter((key) => !seen.has(key)),
  );
  for (const key of usable) if (heldOut?.[key]) scores.set(key, heldOut[key]);
  return scores;
}

/** Essays that will get no further read unless the model asks for one. */
const readOnce = (context: ProjectContext, trait: string): Promise<string[]> =>
  fromEssays(context, (state, essay) => {
    const { held, missing, extra } = shortfallOf(state, essay);
    const isAlone = held === 1 && (extra || !missing);
    return isAlone && loneScore(state, essay, trait) !== undefined ? essay : undefined;
  });

/** An opinion, once given, outlasts retraining, so that essays do not come and go in a queue. */
function standingOpinion(state: State, essay: string, trait: string): Opinion | undefined {
  const opinion = state.opinions.get(pairKey(essay, trait));
  return opinion?.human === loneScore(state, essay, trait) ? opinion : undefined;
}

async function readSecond(context: ProjectContext, trait: string): Promise<void> {
  if (!dutiesOf(context.state, trait).readsSecond || !context.state.models.has(trait)) return;
  const essays = await readOnce(context, trait);
  const unread = await fromEssays(
    context,
    (state, essay) => (standingOpinion(state, essay, trait) ? undefined : essay),
    essays,
  );
  const scores = await independentScores(context, trait, unread);
  function opinionOf(state: State, essay: string): Opinion | undefined {
    const given = standingOpinion(state, essay, trait) ?? scores.get(essay);
    const human = state.essays.has(essay) ? loneScore(state, essay, trait) : undefined;
    if (!given || human === undefined) return undefined;
    const opinion = { essay, trait, human, ...pick(given, ['score', 'low', 'high', 'flags']) };
    const scale = finalScale(state.traits.get(trait)!, state.essays.get(essay)!.set);
    const row = { ...opinion, refers: refers(opinion, dutiesOf(state, trait), scale) };
    return isEqual(row, state.opinions.get(pairKey(essay, trait))) ? undefined : row;
  }
  const news = await fromEssays(context, opinionOf, essays);
  for (const some of chunk(news, OPINIONS_PER_COMMIT))
    await context.commit((state) =>
      some.flatMap(({ essay }) => {
        const row = opinionOf(state, essay);
        return row ? put('opinions', pairKey(essay, trait), row) : [];
      }),
    );
}

async function orderQueue(context: ProjectContext, trait: string): Promise<void> {
  const { state, project, workspace } = context;
  const { ordersQueue, lessons = [] } = dutiesOf(state, trait);
  if (!ordersQueue) return;
  const { scored, unscored } = goldData(state, trait);
  const open = unscored.filter(
    (key) => state.essays.get(key)!.use === 'corpus' && !goldsOf(state, key).get(trait)!.needs,
  );
  const listed = new Set(lessons);
  const left = open.filter((key) => listed.has(key)).length;
  if (left >= Math.min(FEW_LESSONS, open.length)) return;

  const essaysOf = (keys: string[]) =>
    fromEssays(project, (_, key) => ({ key, ...essayToScore(project, key, 'curated') }), keys);
  // Fingerprints are hashes, so the first in their order are a random sample.
  const turns = open.map((key) => ({ key, turn: state.essays.get(key)!.fingerprint }));
  const candidates = await essaysOf(sortBy(turns, ['turn']).slice(0, MOST_CANDIDATES).map(byKey));
  const input = {
    scored: await essaysOf(scored.slice(0, MOST_SCORED).map(byKey)),
    candidates,
    wanted: LESSONS,
  };
  const places = await workspace.jobs.run('upkeep', 'Ordering the queue', (job) =>
    workspace.pool.run('models.teachingOrder', input, job),
  );
  await context.commit((now) => [
    put('modelDuties', trait, {
      ...dutiesOf(now, trait),
      lessons: places.map((place) => candidates[place].key),
    }),
  ]);
}

const turnOf = oncePer<Project, [], Mutex>(() => new Mutex());

/** Does whatever is due, under the model's own name. */
export async function catchUp(
  workspace: Workspace,
  project: Project,
  trait: string,
): Promise<void> {
  const context: ProjectContext = {
    workspace,
    project,
    get state() {
      return project.state;
    },
    commit: (plan) => project.commit(MODEL, 'duties.catchUp', plan),
  };
  await turnOf(project).acquire();
  try {
    for (const duty of [retrainIfDue, readSecond, orderQueue])
      if (project.state.traits.has(trait)) await duty(context, trait);
  } finally {
    turnOf(project).release();
  }
}
