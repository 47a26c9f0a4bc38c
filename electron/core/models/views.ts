/** What the Models screen shows of the project. A model's scores pass the rules of blindness here. */
import type {
  EssayInModels,
  ModelScores,
  ModelsOverview,
  SCORE_ORDERS,
  ScoredByModel,
} from '#shared/api/models';
import { curatedLabelling, goldIds } from '#shared/domain/goldLabels';
import { essayTitle, requireEssay, requireTrait } from '#shared/domain/lookup';
import { sameScale } from '#shared/domain/scale';
import { finalScale } from '#shared/domain/traitScales';
import { defaultSplit, splitProblem, SPLITS } from '#shared/learning/evaluation/splits';
import { goldData, groupsOf, trainableIn } from '#shared/learning/goldData';
import { nearestEssays } from '#shared/learning/organization/nearest';
import type { State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { byKey, fromEssays, fromItems } from '../jobs/slices';
import { currentModel, modelScores } from './current';
import { isStale } from './data';

const NEAREST_SHOWN = 5;

export async function modelsOverview(
  { state, project }: PersonContext,
  traitName?: string,
): Promise<ModelsOverview> {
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
      stale: !!current.trained && (await isStale(project, current.trained)),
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
  const withheld = withholding(context.state, context.person, input.reveal);
  const hidden = { queued: 0, assigned: 0 };
  function rowOf(state: State, key: string): ScoredByModel | undefined {
    const [essay, why] = [state.essays.get(key)!, withheld(key)];
    if (why) return void hidden[why]++;
    const gold = goldIds(state, key).paragraph;
    const outline = Array.from(curatedLabelling(state, key).outline, (label, at) => ({
      label,
      checked: !!gold[at],
    }));
    return { key, title: essayTitle(essay), id: essay.id, outline, ...scores.get(key)! };
  }
  const rows = await fromEssays(context, rowOf, scores.keys());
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
  const { scored } = goldData(state, traitKey);
  const others = await fromItems(context, scored, byKey, (now, other) => {
    const isComparable =
      other.essay.fingerprint !== fingerprint &&
      sameScale(finalScale(trait, other.essay.set), finalScale(trait, set)) &&
      !isHidden(other.key);
    return isComparable ? { key: other.key, labels: curatedLabelling(now, other.key) } : undefined;
  });
  const nearest = nearestEssays(labels, others, NEAREST_SHOWN).map((near) => {
    const { essay, gold } = scored.find((other) => other.key === near.key)!;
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
