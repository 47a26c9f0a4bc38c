import type { InputOf } from '#shared/api/table';
import type { StudyView } from '#shared/api/versions';
import type { Study } from '#shared/domain/curation';
import { UserError } from '#shared/domain/errors';
import { hasGoldLabels } from '#shared/domain/goldLabels';
import { requireTrait } from '#shared/domain/lookup';
import { csvFile } from '#shared/formats/write';
import { DEFAULT_SYSTEM, systemNamed } from '#shared/learning/catalogue';
import type { Part } from '#shared/learning/evaluation/dataset';
import { labelsFor } from '#shared/learning/goldData';
import { put } from '#shared/log/event';
import { DEFAULT_SEED } from '#shared/math/random';
import { pairOf } from '#shared/versions/parts';
import { ARMS_SYSTEM, seesLabels, studyTable } from '#shared/versions/words';
import { sumBy } from 'es-toolkit';
import type { ProjectContext } from '../context';
import { byKey, fromItems } from '../jobs/slices';
import { newKey } from '../keys';
import { learningData } from '../models/data';
import { projectNorms } from '../norms';
import { goldIn, requireVersion } from './frozen';

async function keep({ commit }: ProjectContext, about: Omit<Study, 'time'>): Promise<StudyView> {
  const [key, study] = [newKey(), { ...about, time: Date.now() }];
  await commit(() => [put('studies', key, study)]);
  return { key, ...study };
}

export async function retrain(context: ProjectContext, input: InputOf<'studies.retrain'>) {
  const { project, workspace, state } = context;
  const [trait, { aboutOrder }] = requireTrait(state, input.trait);
  const [info, seed] = [systemNamed(input.system ?? DEFAULT_SYSTEM), input.seed ?? DEFAULT_SEED];
  const title = [input.before, input.after]
    .map((version) =>
      version === undefined ? 'now' : `“${requireVersion(state, version)[1].name}”`,
    )
    .join(' to ');
  const [before, after] = [await goldIn(project, input.before), await goldIn(project, input.after)];
  const { scored, ...pair } = pairOf(project, [before, after], trait, info, seed);
  const [system, choices] = [info.name, { seed, aboutOrder, norms: await projectNorms(project) }];
  const rows = await workspace.jobs.run('study', 'Retraining on both versions', (job) =>
    workspace.pool.run('models.retrain', { ...pair, system, choices }, job),
  );
  const without = scored - sumBy(rows, ({ name, after }) => (name === 'all' ? 0 : after.n));
  return keep(context, {
    kind: 'versions',
    title: `From ${title}`,
    trait,
    system,
    seed,
    rows,
    without,
  });
}

export async function compareArms(context: ProjectContext, input: InputOf<'studies.arms'>) {
  const { project, workspace } = context;
  const info = systemNamed(input.system ?? ARMS_SYSTEM);
  const system = info.name;
  if (!seesLabels(info))
    throw new UserError(
      `${system} does not look at labels, so its arms would be the same. Choose one that does, such as ${ARMS_SYSTEM}.`,
    );
  const choice = { ...input, arm: 'learned', perSet: false } as const;
  const { provenance, choices, parts } = await learningData(project, choice, [system]);
  const byRules: Part[] = [];
  for (const { set, scale, essays } of parts)
    byRules.push({
      set,
      scale,
      essays: await fromItems(project, essays, byKey, (_, essay) => ({
        ...essay,
        labels: labelsFor(project, essay.key, 'rules'),
      })),
    });
  const tested = parts.flatMap(({ essays }) => essays);
  const unlabelled = await fromItems(project, tested, byKey, (state, { key }) =>
    hasGoldLabels(state, key) ? undefined : key,
  );
  const arms = {
    rules: byRules,
    curated: parts.map((part) => ({ ...part, teaching: undefined })),
    learned: parts,
  };
  const rows = await workspace.jobs.run('study', 'Training on the three arms', (job) =>
    workspace.pool.run('models.arms', { system, arms, choices }, job),
  );
  const without = unlabelled.length;
  const { trait, seed } = provenance;
  const title = 'Rules, curated and learned labels';
  return keep(context, { kind: 'arms', title, trait, system, seed, rows, without });
}

export function exportStudy({ state }: ProjectContext, key: string) {
  const study = state.studies.get(key);
  if (!study) throw new UserError('That table is not in this project.', 'notFound');
  const name = `${study.kind === 'arms' ? 'Three arms' : 'Before and after'} ${study.system}.csv`;
  return { name, text: csvFile(studyTable(study)) };
}
