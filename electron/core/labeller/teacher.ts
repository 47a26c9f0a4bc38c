/** Keeps a project's labeller up to date. It follows from the labels, so it is only a cache. */
import { UserError } from '#shared/domain/errors';
import { settingsOf } from '#shared/domain/lookup';
import { LABELLER_VERSION, type Labeller } from '#shared/labelling/learned/labeller';
import { teach, type Outcome } from '#shared/labelling/learned/trial';
import { FEWEST_ESSAYS } from '#shared/labelling/learned/verdict';
import { groundworkOf, splitEssay } from '#shared/labelling/project';
import { isSettled, suggestionsBy, wouldStandOut } from '#shared/labelling/suggestions';
import { put, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { isEqual, Mutex } from 'es-toolkit';
import { createHash } from 'node:crypto';
import type { ProjectContext } from '../context';
import { keepDerived, perProject } from '../derived';
import { fromJson, toJson } from '../models/typedArrays';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import { examplesOf } from './examples';

const DOCUMENT = 'cache/labeller';
const SHORTEST_REST_MS = 200;
/** In the background it rests this many times as long as it last worked. */
const REST = 3;

export interface Taught extends Outcome {
  version: number;
  /** A hash of all that it was made from. */
  stamp: string;
  /** The fingerprints of the essays whose labels it saw. */
  seen: string[];
}

class Teacher {
  private taught?: Taught;
  private readonly loaded: Promise<void>;
  private readonly turn = new Mutex();
  private isDue = false;
  private isWatched = false;
  private restsUntil = 0;

  constructor(
    private readonly project: Project,
    private readonly workspace: Workspace,
  ) {
    this.loaded = project.store.readDocument<Taught>(DOCUMENT).then(
      (stored) => {
        if (stored?.version === LABELLER_VERSION) this.taught = fromJson(JSON.stringify(stored));
      },
      () => {},
    );
  }

  /** What there is now, without waiting for any training. */
  async latest(): Promise<Taught | undefined> {
    await this.loaded;
    return this.taught;
  }

  /** Retrains first, if any label, rule or scheme has changed. */
  async upToDate(): Promise<Taught> {
    await this.loaded;
    await this.turn.acquire();
    try {
      const found = await examplesOf(this.project);
      const ground = groundworkOf(this.project.state);
      const stamp = createHash('sha256')
        .update(JSON.stringify([ground, found.map(({ digest }) => digest)]))
        .digest('base64');
      if (this.taught?.stamp === stamp) return this.taught;
      const started = Date.now();
      const examples = found.map(({ example }) => example);
      const outcome =
        examples.length < FEWEST_ESSAYS
          ? teach(examples, ground)
          : await this.workspace.pool.run('labeller.teach', { examples, ground });
      const seen = found.map(({ fingerprint }) => fingerprint);
      this.taught = { ...outcome, version: LABELLER_VERSION, stamp, seen };
      this.restsUntil = Date.now() + REST * (Date.now() - started);
      if (this.isWatched) this.workspace.tellOfChange();
      this.isWatched = false;
      if (examples.length >= FEWEST_ESSAYS)
        await keepDerived(this.project, DOCUMENT, {
          ...JSON.parse(toJson(this.taught)),
          essays: found.map(({ key }) => key),
        }).catch(() => {});
      return this.taught;
    } finally {
      this.turn.release();
    }
  }

  /** If a screen is watching, it hears of the next labeller. */
  retrainSoon({ isWatched = false } = {}): void {
    this.isWatched ||= isWatched;
    if (this.isDue) return;
    this.isDue = true;
    const start = async () => {
      // Labels that come in during a training call for one more, not for one each.
      await this.turn.acquire();
      this.turn.release();
      if (this.restsUntil > Date.now()) return wait();
      this.isDue = false;
      if (this.workspace.project !== this.project) return;
      await this.upToDate().catch((error) => error instanceof UserError || console.error(error));
    };
    const wait = (): void =>
      void setTimeout(start, Math.max(SHORTEST_REST_MS, this.restsUntil - Date.now())).unref();
    wait();
  }
}

const teachers = perProject(
  (project: Project, workspace: Workspace) => new Teacher(project, workspace),
);

export const teacherOf = ({ project, workspace }: ProjectContext) => teachers(project, workspace);

/** The labeller that may suggest for an essay: never one that saw its labels, or a copy's. */
function labellerFor(state: State, key: string, taught: Taught | undefined): Labeller {
  const ground = groundworkOf(state);
  if (!taught || taught.seen.includes(state.essays.get(key)!.fingerprint)) return ground;
  const { rules, labels } = taught.labeller;
  return isEqual([rules, labels], [ground.rules, ground.labels]) ? taught.labeller : ground;
}

/**
 * An essay gets new suggestions at the moment that it is first shown, so the log grows with what
 * is read, however often the labeller retrains.
 */
export function freshSuggestions(project: Project, key: string, taught?: Taught): Edit[] {
  const { state } = project;
  if (!settingsOf(state).labelling) return [];
  const labeller = labellerFor(state, key, taught);
  if (isSettled(state, key) && !wouldStandOut(state, key, labeller)) return [];
  const suggestions = suggestionsBy(labeller, splitEssay(project, key));
  return [put('essays', key, { ...state.essays.get(key)!, ...suggestions })];
}
