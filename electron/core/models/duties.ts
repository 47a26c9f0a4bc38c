/** What a trait's model does by itself: it retrains, reads second and orders the queue. */
import { goldOf } from '#shared/domain/gold';
import { MODEL, pairKey } from '#shared/domain/lookup';
import type { Opinion } from '#shared/domain/modelRows';
import { finalScale } from '#shared/domain/traitScales';
import { oncePer } from '#shared/learning/cache';
import {
  essayToScore,
  goldData,
  groupsOf,
  partOfEssay,
  trainableIn,
} from '#shared/learning/goldData';
import { put } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { chanceOf } from '#shared/math/random';
import {
  dutiesOf,
  learnsByItself,
  loneScore,
  refers,
  USEFUL_FROM,
} from '#shared/workflow/modelDuties';
import { shortfallOf } from '#shared/workflow/queue';
import { Mutex, pick, sortBy } from 'es-toolkit';
import type { ProjectContext } from '../context';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import { currentModel, modelScores } from './current';
import { isStale, workOutLabels } from './data';
import { retrain } from './training';

/** The queue is ordered this far ahead, and again when fewer than `FEW_LESSONS` are left. */
const [LESSONS, FEW_LESSONS] = [200, 40];
/** Samples of larger corpora, since every pair of them is compared. */
const [MOST_SCORED, MOST_CANDIDATES] = [800, 1200];

async function retrainIfDue(context: ProjectContext, trait: string): Promise<void> {
  const { state, project } = context;
  if (!dutiesOf(state, trait).retrains || !learnsByItself(state, trait)) return;
  const trained = state.models.get(trait)?.trained;
  if (trainableIn(groupsOf(state, trait, trained?.perSet ?? false)) < USEFUL_FROM) return;
  if (trained) await workOutLabels(project, trained.arm);
  if (!trained || isStale(project, trained)) await retrain(context, trait);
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
const readOnce = (state: State, trait: string): string[] =>
  [...state.readsByEssay.keys()].filter((essay) => {
    if (!state.essays.has(essay) || loneScore(state, essay, trait) === undefined) return false;
    const { held, missing, extra } = shortfallOf(state, essay);
    return held === 1 && (extra || !missing);
  });

/** An opinion, once given, outlasts retraining, so that essays do not come and go in a queue. */
function standingOpinion(state: State, essay: string, trait: string): Opinion | undefined {
  const opinion = state.opinions.get(pairKey(essay, trait));
  return opinion?.human === loneScore(state, essay, trait) ? opinion : undefined;
}

async function readSecond(context: ProjectContext, trait: string): Promise<void> {
  if (!dutiesOf(context.state, trait).readsSecond || !context.state.models.has(trait)) return;
  const unread = readOnce(context.state, trait).filter(
    (essay) => !standingOpinion(context.state, essay, trait),
  );
  const scores = await independentScores(context, trait, unread);
  await context.commit((state) =>
    readOnce(state, trait).flatMap((essay) => {
      const given = standingOpinion(state, essay, trait) ?? scores.get(essay);
      if (!given) return [];
      const human = loneScore(state, essay, trait)!;
      const opinion = { essay, trait, human, ...pick(given, ['score', 'low', 'high', 'flags']) };
      const scale = finalScale(state.traits.get(trait)!, state.essays.get(essay)!.set);
      const row = { ...opinion, refers: refers(opinion, dutiesOf(state, trait), scale) };
      return put('opinions', pairKey(essay, trait), row);
    }),
  );
}

async function orderQueue(context: ProjectContext, trait: string): Promise<void> {
  const { state, project, workspace } = context;
  const { ordersQueue, lessons = [] } = dutiesOf(state, trait);
  if (!ordersQueue) return;
  const { scored, unscored } = goldData(state, trait);
  const open = unscored.filter(
    (key) => state.essays.get(key)!.use === 'corpus' && !goldOf(state, key, trait).needs,
  );
  const listed = new Set(lessons);
  const left = open.filter((key) => listed.has(key)).length;
  if (left >= Math.min(FEW_LESSONS, open.length)) return;

  const sample = (keys: string[], size: number) =>
    sortBy(
      keys.map((key) => ({ key, turn: chanceOf(state.essays.get(key)!.fingerprint) })),
      ['turn'],
    )
      .slice(0, size)
      .map(({ key }) => key);
  const essaysOf = (keys: string[]) => keys.map((key) => essayToScore(project, key, 'curated'));
  const candidates = sample(open, MOST_CANDIDATES);
  const input = {
    scored: essaysOf(
      sample(
        scored.map(({ key }) => key),
        MOST_SCORED,
      ),
    ),
    candidates: essaysOf(candidates),
    wanted: LESSONS,
  };
  const places = await workspace.jobs.run('upkeep', 'Ordering the queue', (job) =>
    workspace.pool.run('models.teachingOrder', input, job),
  );
  await context.commit((now) => [
    put('modelDuties', trait, {
      ...dutiesOf(now, trait),
      lessons: places.map((place) => candidates[place]),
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
