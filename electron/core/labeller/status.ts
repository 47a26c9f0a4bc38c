import type { Corrections, LabellerStatus } from '#shared/api/labeller';
import { isCounted } from '#shared/domain/lookup';
import { isLearned } from '#shared/labelling/learned/labeller';
import type { State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import { chunk, meanBy, sortBy, uniq } from 'es-toolkit';
import type { PersonContext } from '../context';
import { openTo } from './resuggest';
import { teacherOf } from './teacher';

const MAX_BARS = 30;

/** A read in which nobody touched a label says nothing about the suggestions. */
function correctionsOf(state: State, person: string): Corrections[] {
  const withheld = withholding(state, person);
  const reads = [...state.reads.values()]
    .filter((read) => isCounted(read) && read.labeller && !withheld(read.essay))
    .map((read) => ({ read, marks: Object.values(read.marks.sentence) }))
    .filter(({ marks }) => marks.length);
  const inOrder = sortBy(reads, [({ read }) => read.submittedAt ?? 0]);
  return chunk(inOrder, Math.ceil(reads.length / MAX_BARS) || 1).map((run) => ({
    reads: run.length,
    changed: meanBy(
      run,
      ({ marks }) =>
        marks.filter(({ label, suggested }) => suggested && suggested !== label).length,
    ),
    learned: run.filter(({ read }) => read.labeller === 'learned').length,
    essays: uniq(run.map(({ read }) => read.essay)),
  }));
}

export async function statusOf(context: PersonContext): Promise<LabellerStatus> {
  const taught = await teacherOf(context).upToDate();
  const { state, person } = context;
  const open = isLearned(taught.labeller) ? openTo(state, taught) : [];
  return {
    trials: taught.trials,
    corrections: correctionsOf(state, person),
    waiting: open.filter(([, { labeller }]) => labeller !== 'learned').length,
  };
}
