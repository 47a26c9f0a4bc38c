import type { Corrections, LabellerStatus } from '#shared/api/labeller';
import { labelsOfRead } from '#shared/domain/goldLabels';
import { countedReads } from '#shared/domain/lookup';
import { NO_LABEL } from '#shared/domain/marks';
import { isLearned } from '#shared/labelling/learned/labeller';
import { perEssay } from '#shared/log/memo';
import { withholding } from '#shared/workflow/blindness';
import { chunk, meanBy, uniq } from 'es-toolkit';
import type { PersonContext } from '../context';
import { fromEssays } from '../jobs/slices';
import { openTo } from './resuggest';
import { teacherOf } from './teacher';

const MAX_BARS = 30;

/** A read in which nobody touched a label says nothing about the suggestions. */
const aidedReads = perEssay((state, essay) =>
  countedReads(state, essay).flatMap((read) => {
    const labels = labelsOfRead(state, read, 'sentence');
    if (!read.labeller || !labels.trim()) return [];
    const offered = labelsOfRead(state, read, 'sentence', 'suggested').split('');
    const changed = offered.filter((id, unit) => id !== NO_LABEL && id !== labels[unit]).length;
    return { essay, changed, time: read.submittedAt ?? 0, isLearned: read.labeller === 'learned' };
  }),
);

async function correctionsOf(context: PersonContext): Promise<Corrections[]> {
  const withheld = withholding(context.state, context.person);
  const reads = (
    await fromEssays(context, (state, essay) => (withheld(essay) ? [] : aidedReads(state, essay)))
  )
    .flat()
    .sort((a, b) => a.time - b.time);
  return chunk(reads, Math.ceil(reads.length / MAX_BARS) || 1).map((run) => ({
    reads: run.length,
    changed: meanBy(run, ({ changed }) => changed),
    learned: run.filter(({ isLearned }) => isLearned).length,
    essays: uniq(run.map(({ essay }) => essay)),
  }));
}

export async function statusOf(context: PersonContext, wait: boolean): Promise<LabellerStatus> {
  const teacher = teacherOf(context);
  if (!wait) teacher.retrainSoon({ isWatched: true });
  const taught = await (wait ? teacher.upToDate() : teacher.latest());
  const open = taught && isLearned(taught.labeller) ? await openTo(context, taught) : [];
  return {
    trials: taught?.trials,
    corrections: await correctionsOf(context),
    waiting: open.filter(({ essay }) => essay.labeller !== 'learned').length,
  };
}
