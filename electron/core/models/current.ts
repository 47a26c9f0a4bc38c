/** Each trait's current model, and its scores for the project's essays. */
import { UserError } from '#shared/domain/errors';
import { unitsOf } from '#shared/domain/layout';
import type { CurrentModel } from '#shared/domain/modelRows';
import type { EssayToScore, Prediction } from '#shared/learning/model';
import { put, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { Mutex } from 'es-toolkit';
import type { ProjectContext } from '../context';
import { keepDerived, perProject } from '../derived';
import { byKey, fromItems } from '../jobs/slices';
import { newKey } from '../keys';
import type { Project } from '../project';
import { scorable } from './data';
import type { ModelFile } from './modelFile';

export interface StoredModel {
  file: ModelFile;
  /** Each part's training essays, in the order of its `Training.rows`. It stays in the project. */
  trainedOn: string[][];
  /** By training essay, what it makes of it without its gold score, if its system can tell. */
  heldOut?: Record<string, Prediction>;
}

/** By essay: what was scored, in short, and the result. */
export type Scores = Record<string, [input: string, prediction: Prediction]>;

interface Loaded extends StoredModel {
  document: string;
  scores: Scores;
}

export const modelDocument = (document: string) => `models/${document}`;
const scoresDocument = (document: string) => `cache/scores-${document}`;

const memoryOf = perProject(() => ({
  models: new Map<string, Loaded>(),
  scoring: new Mutex(),
}));

export async function currentModel(project: Project, trait: string): Promise<Loaded> {
  const document = project.state.models.get(trait)?.document;
  if (!document) throw new UserError('There is no model yet. Train one first.', 'notFound');
  const { models } = memoryOf(project);
  const known = models.get(trait);
  if (known?.document === document) return known;
  const stored = await project.store.readDocument<StoredModel>(modelDocument(document));
  if (!stored)
    throw new UserError('The model’s file is missing from the project. Train it again.', 'storage');
  const scores = await project.store
    .readDocument<Scores>(scoresDocument(document))
    .catch(() => undefined);
  const loaded = { ...stored, document, scores: scores ?? {} };
  models.set(trait, loaded);
  return loaded;
}

/** The model that it replaces is removed. Its run is kept. `alongside` may refuse the change. */
export async function makeCurrent(
  { project, commit }: ProjectContext,
  trait: string,
  row: Omit<CurrentModel, 'document'>,
  { scores, ...stored }: StoredModel & { scores: Scores },
  alongside: (state: State) => Edit[] = () => [],
): Promise<void> {
  const document = newKey();
  await keepDerived(project, modelDocument(document), stored);
  await keepDerived(project, scoresDocument(document), scores);
  async function discard(old: string) {
    for (const name of [modelDocument, scoresDocument])
      await project.store.removeDocument(name(old));
  }
  let replaced: string | undefined;
  await commit((state) => {
    replaced = state.models.get(trait)?.document;
    return [...alongside(state), put('models', trait, { ...row, document })];
  }).catch(async (error) => {
    if (error?.code === 'conflict') await discard(document);
    throw error;
  });
  memoryOf(project).models.set(trait, { ...stored, document, scores });
  if (replaced) await discard(replaced);
}

/** A stored text never changes, but its boundaries and labels can. */
export const inputOf = ({ layout, labels, set, checked, prompt }: EssayToScore): string =>
  [
    unitsOf(layout, 'sentence').map(([start]) => start),
    labels.outline,
    labels.sentences,
    set,
    checked,
    prompt?.length,
  ].join(' ');

/** The current model's scores for those of these essays that it can score. */
export async function modelScores(
  { project, workspace }: ProjectContext,
  trait: string,
  keys: readonly string[],
): Promise<Map<string, Prediction>> {
  const { scoring } = memoryOf(project);
  await scoring.acquire();
  try {
    const { file, document, scores } = await currentModel(project, trait);
    const { arm, parts } = file.model;
    const wanted = await scorable(project, { trait, arm }, parts, keys);
    const missing = await fromItems(project, wanted, byKey, (_, { key, essay }) => {
      const input = inputOf(essay);
      return scores[key]?.[0] === input ? undefined : { key, essay, input };
    });
    if (missing.length) {
      const essays = missing.map(({ essay }) => essay);
      const found = await workspace.jobs.run('score', 'Scoring essays', (job) =>
        workspace.pool.run('models.score', { file, essays }, job),
      );
      missing.forEach(({ key, input }, at) => (scores[key] = [input, found[at]]));
      if (missing.length > 1 && project.state.models.get(trait)?.document === document)
        await keepDerived(project, scoresDocument(document), scores);
    }
    return new Map(wanted.filter(({ key }) => scores[key]).map(({ key }) => [key, scores[key][1]]));
  } finally {
    scoring.release();
  }
}
