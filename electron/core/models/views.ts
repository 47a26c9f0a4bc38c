/** What the Models screen shows of the project. A model's scores pass the rules of blindness here. */
import type { EssayInModels, ModelScores, ModelsOverview, SCORE_ORDERS } from '#shared/api/models';
import { curatedLabelling, goldLabels } from '#shared/domain/goldLabels';
import { essayTitle, requireEssay, requireTrait } from '#shared/domain/lookup';
import { sameScale } from '#shared/domain/scale';
import { finalScale } from '#shared/domain/traitScales';
import { defaultSplit, splitProblem, SPLITS } from '#shared/learning/evaluation/splits';
import { goldData, groupsOf, trainableIn } from '#shared/learning/goldData';
import { nearestEssays } from '#shared/learning/organization/nearest';
import { withholding } from '#shared/workflow/blindness';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { currentModel, modelScores } from './current';
import { isStale } from './data';

const NEAREST_SHOWN = 5;

export function modelsOverview(
  { state, project }: PersonContext,
  traitName?: string,
): ModelsOverview {
  const [trait] = requireTrait(state, traitName);
  const { scored, leftOut } = goldData(state, trait);
  const groups = groupsOf(state, trait, false);
  const placed = groups.map(({ members }) => members.map(({ essay }) => essay));
  const current = state.models.get(trait);
  return {
    trait,
    scored: scored.length,
    trainable: trainableIn(groups),
    leftOut,
    defaultSplit: defaultSplit(placed),
    splitProblems: Object.fromEntries(
      SPLITS.map((split) => [
        split,
        placed.map((essays) => splitProblem(split, essays)).find(Boolean),
      ]),
    ),
    current: current && {
      ...current,
      stale: !!current.trained && isStale(project, current.trained),
    },
  };
}

/** The caller records which of the rows it shows. */
export async function unscoredEssays(
  context: PersonContext,
  input: { trait?: string; reveal: boolean; order: (typeof SCORE_ORDERS)[number] },
): Promise<ModelScores> {
  const [trait] = requireTrait(context.state, input.trait);
  const scores = await modelScores(context, trait, goldData(context.state, trait).unscored);
  const { state, person } = context;
  const withheld = withholding(state, person, input.reveal);
  const hidden = { queued: 0, assigned: 0 };
  const rows = [...scores].flatMap(([key, prediction]) => {
    const [essay, why] = [state.essays.get(key), withheld(key)];
    if (why) hidden[why]++;
    if (why || !essay) return [];
    const gold = goldLabels(state, key, 'paragraph');
    const outline = [...curatedLabelling(state, key).outline].map((label, at) => ({
      label,
      checked: !!gold[at].label,
    }));
    return { key, title: essayTitle(essay), id: essay.id, outline, ...prediction };
  });
  if (input.order !== 'number')
    rows.sort((a, b) => (a.raw - b.raw) * (input.order === 'lowest' ? 1 : -1));
  return { total: rows.length, ...hidden, rows };
}

export async function essayInModels(
  context: PersonContext,
  input: { essay: string; trait?: string; reveal: boolean },
): Promise<EssayInModels> {
  const { state, project, person } = context;
  const key = input.essay;
  const essay = requireEssay(state, key);
  const { fingerprint, set } = essay;
  const title = essayTitle(essay);
  const [traitKey, trait] = requireTrait(state, input.trait);
  const withheld = withholding(state, person, input.reveal)(key);
  if (withheld) return { title, outline: '', sentences: [], nearest: [], withheld };

  const labels = curatedLabelling(state, key);
  const isHidden = withholding(state, person);
  const others = goldData(state, traitKey).scored.filter(
    (other) =>
      other.essay.fingerprint !== fingerprint &&
      sameScale(finalScale(trait, other.essay.set), finalScale(trait, set)) &&
      !isHidden(other.key),
  );
  const labelled = others.map((other) => ({
    key: other.key,
    labels: curatedLabelling(state, other.key),
  }));
  const nearest = nearestEssays(labels, labelled, NEAREST_SHOWN).map((near) => {
    const { essay, gold } = others.find((other) => other.key === near.key)!;
    return { ...near, title: essayTitle(essay), gold };
  });
  await recordSeen(context, [key, ...nearest.map((near) => near.key)]);

  const prediction =
    state.models.has(traitKey) && (await modelScores(context, traitKey, [key])).get(key);
  if (!prediction) return { title, ...labels, nearest };
  const { file, trainedOn } = await currentModel(project, traitKey);
  await recordSeen(context, [key], 'advice');
  const model = {
    ...prediction,
    system: file.model.system,
    trainedOn: trainedOn.some((keys) => keys.includes(key)),
  };
  return { title, ...labels, nearest, model };
}
