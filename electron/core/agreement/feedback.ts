import { feedbackScope } from '#shared/agreement/scope';
import type { FeedbackReply } from '#shared/api/agreement';
import { goldOf, valueOf } from '#shared/domain/gold';
import {
  countedReads,
  essayTitle,
  isCounted,
  personName,
  readsOfReader,
  requireTrait,
} from '#shared/domain/lookup';
import type { Read } from '#shared/domain/rows';
import { tidy } from '#shared/domain/scale';
import { readerScale } from '#shared/domain/traitScales';
import type { State } from '#shared/log/state';
import { knownValue } from '#shared/workflow/calibration';
import { sortBy } from 'es-toolkit';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { labelInputs, traitInput } from './measure';

const FURTHEST = 10;

function besideFinal(state: State, read: Read, trait: string): FeedbackReply['furthest'] {
  const key = read.essay;
  // What a rule made of two scores tells whoever gave one of them the other.
  if (goldOf(state, key, trait).source === 'rule' && countedReads(state, key).length < 3) return [];
  const [own, final] = [valueOf(read, trait), knownValue(state, key, trait)];
  if (typeof own !== 'number' || typeof final !== 'number') return [];
  const essay = state.essays.get(key)!;
  const isNear =
    tidy(Math.abs(own - final)) < readerScale(state.traits.get(trait)!, essay.set).step;
  return isNear ? [] : [{ key, title: essayTitle(essay), own, final }];
}

export async function feedbackFor(context: PersonContext, name?: string): Promise<FeedbackReply> {
  const { state, person, workspace } = context;
  const [trait] = requireTrait(state, name);
  workspace.pool.warm('agreement.feedback');
  const scope = feedbackScope(state, person, trait);
  const own = readsOfReader(state, person).filter(
    (read) => isCounted(read) && state.essays.get(read.essay)!.use === 'corpus',
  );
  const essays = own.map(({ essay }) => essay);
  const finished = own.filter(({ essay }) => scope.access(essay) === 'open');
  const furthest = sortBy(
    finished.flatMap((read) => besideFinal(state, read, trait)),
    [({ own, final }) => -Math.abs(own - final)],
  ).slice(0, FURTHEST);
  const figures = await workspace.pool.run('agreement.feedback', {
    reader: personName(state, person),
    scores: await traitInput(context, scope, trait),
    labels: await labelInputs(context, { ...scope, essays }),
  });
  const hasFigures = figures.scores.length + figures.labels.length > 0;
  await recordSeen(context, hasFigures ? essays : furthest.map(({ key }) => key));
  return { ...figures, furthest, unfinished: own.length - finished.length };
}
