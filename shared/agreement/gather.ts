/** Takes from a project the reads that count towards agreement, as one person may see them. */
import { memoize } from 'es-toolkit';
import { goldsOf, valueOf } from '../domain/gold';
import { labelsOfRead } from '../domain/goldLabels';
import type { UnitKind } from '../domain/layout';
import { countedReads, personName, readsOfEssay, requireTrait, settingsOf } from '../domain/lookup';
import type { Read } from '../domain/rows';
import { readerScale } from '../domain/traitScales';
import { perEssay } from '../log/memo';
import type { State } from '../log/state';
import { essaysUsedAs, knownValue } from '../workflow/calibration';
import type { Wait } from './findings';
import type { CountedRead, LabelRead, ScoreRead } from './reads';
import { idOf, type Scope } from './scope';
import { amongReaders, type Candidate, type Reason } from './selection';
import type { TraitInput } from './trait';

/** `judge` adds a read's judgment to what is known of it, or says why it does not count. */
function candidate<R extends CountedRead>(
  state: State,
  id: string,
  judge: (read: Read, about: CountedRead) => R | Reason | undefined,
): Candidate<R> {
  const { set, words, use } = state.essays.get(id)!;
  const essay: Candidate<R> = { id, set, words, reads: [], dropped: [] };
  if (use !== 'corpus') return { ...essay, dropped: ['known'] };
  for (const read of countedReads(state, id)) {
    // Imported reads seldom say what their readers were shown.
    const isKnown = read.labeller !== undefined || read.guideline !== undefined;
    const judged = judge(read, {
      reader: personName(state, read.reader),
      time: read.submittedAt,
      suggested: isKnown ? read.labeller !== undefined : undefined,
    });
    if (typeof judged === 'string') essay.dropped.push(judged);
    else if (judged) essay.reads.push(judged);
  }
  return essay;
}

const scoresOn = memoize((trait: string) =>
  perEssay((state, essay): TraitInput['essays'][number] => {
    const found = candidate(state, essay, (read, about): ScoreRead | Reason | undefined => {
      const score = valueOf(read, trait);
      if (typeof score !== 'number') return score && 'coded';
      if (read.notBlind?.scores) return 'notBlind';
      return Object.assign(about, { score, activeMs: read.activeMs });
    });
    return Object.assign(found, { scale: readerScale(state.traits.get(trait)!, found.set) });
  }),
);

const labelsOn = memoize((kind: UnitKind) =>
  perEssay((state, essay) =>
    candidate(state, essay, (read, about): LabelRead | Reason => {
      if (read.notBlind?.labels) return 'notBlind';
      return Object.assign(about, { labels: labelsOfRead(state, read, kind) });
    }),
  ),
);

/** The same object, unless the scope changes something of it. */
function within<Essay extends Candidate<CountedRead>>(scope: Scope, essay: Essay): Essay {
  const access = scope.access(essay.id);
  if (access === 'open') return amongReaders(essay, scope.readers);
  const id = idOf(scope, essay.id);
  return access === 'withheld' && essay.dropped[0] !== 'known'
    ? { ...essay, id, reads: [], dropped: ['withheld'] }
    : amongReaders({ ...essay, id }, scope.readers);
}

export const scoreCandidate = (state: State, scope: Scope, trait: string, essay: string) =>
  within(scope, scoresOn(trait)(state, essay));

export const labelCandidate = (state: State, scope: Scope, kind: UnitKind, essay: string) =>
  within(scope, labelsOn(kind)(state, essay));

export function checksOf(state: State, traitKey: string): TraitInput['checks'] {
  const [, trait] = requireTrait(state, traitKey);
  const reads = essaysUsedAs(state, 'check').flatMap((essay) => {
    const known = knownValue(state, essay, traitKey);
    const scale = readerScale(trait, state.essays.get(essay)!.set);
    return readsOfEssay(state, essay).flatMap((read) => {
      const score = valueOf(read, traitKey);
      const counts = read.kind === 'check' && read.status === 'submitted' && !read.notBlind?.scores;
      if (!counts || typeof score !== 'number' || typeof known !== 'number') return [];
      return { essay, reader: personName(state, read.reader), score, known, scale };
    });
  });
  return { reads, rule: settingsOf(state).calibration };
}

export function waitOf(state: State, essay: string, trait: string): Wait | undefined {
  const { needs, stale } = goldsOf(state, essay).get(trait) ?? {};
  if (needs === 'thirdRead') return needs;
  return needs || stale ? 'adjudicate' : undefined;
}
