/** Takes from a project the reads that count towards agreement, as one person may see them. */
import { UserError } from '../domain/errors';
import { goldOf, valueOf } from '../domain/gold';
import { marksOfRead } from '../domain/goldLabels';
import type { UnitKind } from '../domain/layout';
import {
  countedReads,
  isCounted,
  readsOfReader,
  personName,
  readOf,
  readsOfEssay,
  requirePerson,
  requireTrait,
  settingsOf,
} from '../domain/lookup';
import type { Read } from '../domain/rows';
import { activeLabels, schemeOf } from '../domain/scheme';
import { readerScale } from '../domain/traitScales';
import { nameKey } from '../domain/words';
import type { State } from '../log/state';
import { withholding } from '../workflow/blindness';
import { essaysUsedAs, knownValue } from '../workflow/calibration';
import { holdsSlot, shortfallOf } from '../workflow/queue';
import { waitingFindings, type Finding } from './findings';
import { UNJUDGED, type CountedRead, type LabelRead, type ScoreRead } from './reads';
import { amongReaders, type Candidate, type Reason } from './selection';
import type { TraitInput } from './trait';

export interface Scope {
  /** The keys of the essays in it. */
  essays: string[];
  /** By name. */
  readers?: string[];
  /** `masked` essays count, under an id that leads nowhere; `withheld` ones do not. */
  access(essay: string): 'open' | 'masked' | 'withheld';
  masks: Map<string, string>;
}

/**
 * Essays that wait in a lead's open queue for a third read are just the ones where readers differ,
 * so leaving them out would flatter the figures. They are masked instead.
 */
export function scopeFor(
  state: State,
  person: string,
  choice: { set?: string; readers?: string[] },
): Scope {
  const { set } = choice;
  const inSet = (key: string) =>
    set === undefined || nameKey(state.essays.get(key)!.set ?? '') === nameKey(set);
  const essays = [...state.essays.keys()].filter(inSet);
  if (set !== undefined && essays.length === 0)
    throw new UserError(`No essay is in a set called “${set}”.`, 'notFound');
  const whyWithheld = withholding(state, person);
  return {
    essays,
    masks: new Map(),
    readers: choice.readers?.map((reader) => requirePerson(state, reader)[1].name),
    access(essay) {
      const why = whyWithheld(essay);
      if (!why) return 'open';
      return why === 'queued' && countedReads(state, essay).length > 1 ? 'masked' : 'withheld';
    },
  };
}

/** Among fewer essays, a reader could work out a partner's score from the figures. */
const ENOUGH_TO_MASK = 10;

/**
 * A reader hears of essays that are finished. Those that wait for a third read or a decision are
 * their widest differences, so these count too, masked, once there are enough others.
 */
export function feedbackScope(state: State, person: string, trait: string): Scope {
  const isAllRead = (essay: string) =>
    readsOfEssay(state, essay).every(
      (read) => read.status === 'submitted' || !holdsSlot(state, read),
    );
  const shared = readsOfReader(state, person).filter(
    (read) => isCounted(read) && countedReads(state, read.essay).length > 1,
  );
  const maskable = new Set(shared.length < ENOUGH_TO_MASK ? [] : shared.map(({ essay }) => essay));
  return {
    essays: [...state.essays.keys()],
    masks: new Map(),
    access(essay) {
      const own = readOf(state, essay, person);
      if (!own || state.essays.get(essay)!.use !== 'corpus') return 'masked';
      const isSettled = !shortfallOf(state, essay).extra && !goldOf(state, essay, trait).needs;
      if (own.status === 'submitted' && isAllRead(essay) && isSettled) return 'open';
      return maskable.has(essay) ? 'masked' : 'withheld';
    },
  };
}

function idOf({ access, masks }: Scope, essay: string): string {
  if (access(essay) === 'open') return essay;
  if (!masks.has(essay)) masks.set(essay, `masked ${masks.size}`);
  return masks.get(essay)!;
}

function candidate<R extends CountedRead>(
  state: State,
  scope: Scope,
  key: string,
  judge: (read: Read, about: CountedRead) => R | Reason | undefined,
): Candidate<R> {
  const { set, words, use } = state.essays.get(key)!;
  const essay: Candidate<R> = { id: idOf(scope, key), set, words, reads: [], dropped: [] };
  if (use !== 'corpus') return { ...essay, dropped: ['known'] };
  if (scope.access(key) === 'withheld') return { ...essay, dropped: ['withheld'] };
  for (const read of countedReads(state, key)) {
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
  return amongReaders(essay, scope.readers);
}

export function scoreCandidate(
  state: State,
  scope: Scope,
  trait: string,
  essay: string,
): TraitInput['essays'][number] {
  const found = candidate(state, scope, essay, (read, about): ScoreRead | Reason | undefined => {
    const score = valueOf(read, trait);
    if (typeof score !== 'number') return score && 'coded';
    return read.notBlind?.scores ? 'notBlind' : { ...about, score, activeMs: read.activeMs };
  });
  return { ...found, scale: readerScale(state.traits.get(trait)!, found.set) };
}

export function labelCandidate(
  state: State,
  scope: Scope,
  kind: UnitKind,
  essay: string,
): Candidate<LabelRead> {
  const ids = activeLabels(schemeOf(state, kind)).map(({ id }) => id);
  return candidate(state, scope, essay, (read, about): LabelRead | Reason => {
    if (read.notBlind?.labels) return 'notBlind';
    const labels = marksOfRead(state, read, kind).map((mark) =>
      mark ? ids.indexOf(mark.label) : UNJUDGED,
    );
    return { ...about, labels };
  });
}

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

export function waitingIn(state: State, scope: Scope, trait: string): Finding[] {
  const waiting = { thirdRead: [] as string[], adjudicate: [] as string[] };
  for (const essay of scope.essays) {
    const { needs, stale } = goldOf(state, essay, trait);
    if (needs || stale)
      waiting[needs === 'thirdRead' ? needs : 'adjudicate'].push(idOf(scope, essay));
  }
  return waitingFindings(waiting);
}
