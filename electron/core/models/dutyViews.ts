import type { DutiesView, Referral, Referrals } from '#shared/api/duties';
import { countedReads, essayTitle, pairKey, requireTrait, settingsOf } from '#shared/domain/lookup';
import type { Opinion } from '#shared/domain/modelRows';
import { finalScale, readerScale, rescale } from '#shared/domain/traitScales';
import { count } from '#shared/domain/words';
import { groupsOf, trainableIn } from '#shared/learning/goldData';
import type { State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import { dutiesOf, isReferred, learnsByItself, USEFUL_FROM } from '#shared/workflow/modelDuties';
import { omit, pick, sortBy } from 'es-toolkit';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';

function obstacleTo(state: State, trait: string): string | undefined {
  const { queue, readsPerEssay } = settingsOf(state);
  const current = state.models.get(trait);
  const scored = trainableIn(groupsOf(state, trait, false));
  if (!state.traits.get(trait)!.asked)
    return 'Readers are not asked for this trait, so there is no first read to check.';
  if (!current?.file && scored < USEFUL_FROM)
    return `The model starts once ${USEFUL_FROM} essays have a gold score. So far ${count(scored, 'has', 'have')} one.`;
  if (
    !dutiesOf(state, trait).retrains &&
    !current?.file &&
    (current?.trained?.essays ?? 0) < USEFUL_FROM
  )
    return `There is no model of ${USEFUL_FROM} essays or more. Train one, or let it retrain in the background.`;
  if (queue === 'open' && readsPerEssay > 1)
    return `Every essay already gets ${readsPerEssay} reads, so the model has none to send on. Set one read of each essay, in Team or with “--reads 1”.`;
  return undefined;
}

export function dutiesView({ state }: PersonContext, traitName?: string): DutiesView {
  const [trait] = requireTrait(state, traitName);
  return {
    ...omit(dutiesOf(state, trait), ['lessons']),
    canRetrain: learnsByItself(state, trait),
    obstacle: obstacleTo(state, trait),
  };
}

function secondScore(state: State, { essay, trait }: Opinion): number | undefined {
  const decided = state.decisions.get(pairKey(essay, trait))?.value;
  if (typeof decided === 'number') return decided;
  const score = sortBy(countedReads(state, essay), ['submittedAt'])[1]?.scores[trait];
  const [row, { set }] = [state.traits.get(trait)!, state.essays.get(essay)!];
  return score === undefined
    ? undefined
    : rescale(score, readerScale(row, set), finalScale(row, set));
}

export async function referrals(
  context: PersonContext,
  input: { trait?: string; reveal: boolean; offset: number; limit: number },
): Promise<Referrals> {
  const { state, person } = context;
  const [trait] = requireTrait(state, input.trait);
  const withheld = withholding(state, person, input.reveal);
  const hidden = { queued: 0, assigned: 0 };
  const visible = [...state.opinions.values()].filter((opinion) => {
    if (opinion.trait !== trait || !state.essays.has(opinion.essay)) return false;
    const why = withheld(opinion.essay);
    if (why) hidden[why]++;
    return !why;
  });
  const sent = visible
    .filter((opinion) => opinion.refers)
    .map((opinion): Referral => {
      const essay = state.essays.get(opinion.essay)!;
      return {
        ...pick(opinion, ['essay', 'human', 'score', 'low', 'high', 'flags']),
        title: essayTitle(essay),
        id: essay.id,
        second: secondScore(state, opinion),
        isWaiting: isReferred(state, opinion.essay, trait),
      };
    })
    .sort((a, b) => +b.isWaiting - +a.isWaiting);
  const rescored = sent.filter(({ second }) => second !== undefined);
  const rows = sent.slice(input.offset, input.offset + input.limit);
  for (const what of ['judgments', 'advice'] as const)
    await recordSeen(
      context,
      rows.map(({ essay }) => essay),
      what,
    );
  return {
    read: visible.length,
    sent: sent.length,
    rescored: rescored.length,
    towardsModel: rescored.filter(
      ({ human, score, second }) => (second! - human) * (score - human) > 0,
    ).length,
    ...hidden,
    rows,
  };
}
