import type { Board, Member } from '#shared/api/team';
import { goldsOf } from '#shared/domain/gold';
import { askedTraits, readsOfEssay, readsOfReader } from '#shared/domain/lookup';
import type { State } from '#shared/log/state';
import { areLinked, loadOf } from '#shared/workflow/assign';
import { compareWithKnown, essaysUsedAs, practiceStanding } from '#shared/workflow/calibration';
import { undecidedEssays } from '#shared/workflow/disputes';
import { finishedBy, holdsSlot } from '#shared/workflow/queue';

function memberOf(state: State, key: string): Member {
  const live = readsOfReader(state, key).filter((read) => read.kind === 'live');
  const unfinished = live.filter((read) => read.status !== 'submitted');
  const finished = finishedBy(state, key);
  const checks = finished
    .filter((read) => read.kind === 'check')
    .flatMap((read) => compareWithKnown(state, read));
  return {
    key,
    ...state.people.get(key)!,
    done: live.length - unfinished.length,
    left: unfinished.length,
    skipped: unfinished.filter((read) => read.skippedAt).length,
    lastSubmittedAt: finished.at(-1)?.submittedAt,
    practice: practiceStanding(state, key),
    checks: { scores: checks.length, close: checks.filter(({ close }) => close).length },
  };
}

export function boardOf(state: State): Board {
  const traits = askedTraits(state).map(([key]) => key);
  const corpus = essaysUsedAs(state, 'corpus');
  const counts = { finished: 0, untouched: 0, thirdReads: 0 };
  for (const essay of corpus) {
    const golds = traits.map((trait) => goldsOf(state, essay).get(trait)!);
    const reads = readsOfEssay(state, essay).filter((read) => holdsSlot(state, read));
    const hasGold = golds.every((gold) => gold.source && !gold.stale);
    if (hasGold && reads.every((read) => read.status === 'submitted')) counts.finished++;
    else if (!reads.length) counts.untouched++;
    if (golds.some((gold) => gold.needs === 'thirdRead')) counts.thirdReads++;
  }
  const people = [...state.people.keys()];
  return {
    members: people.map((key) => memberOf(state, key)),
    essays: corpus.length,
    ...counts,
    decisions: undecidedEssays(state).length,
    linked: areLinked(
      state,
      people.filter((key) => loadOf(state, key)),
    ),
    uses: {
      practice: essaysUsedAs(state, 'practice').length,
      check: essaysUsedAs(state, 'check').length,
      anchor: essaysUsedAs(state, 'anchor').length,
    },
  };
}
