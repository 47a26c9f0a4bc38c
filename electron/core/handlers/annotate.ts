import type { annotateMethods, Anchor } from '#shared/api/annotate';
import type { InputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { askedTraits, pairKey, readOf, requireEssay, settingsOf } from '#shared/domain/lookup';
import type { Place } from '#shared/domain/rows';
import { sameScale } from '#shared/domain/scale';
import { readerScale } from '#shared/domain/traitScales';
import { put, type Edit } from '#shared/log/event';
import { applyPatch, type Patch } from '#shared/log/patch';
import type { State } from '#shared/log/state';
import { essaysUsedAs, knownValue, practiceStanding } from '#shared/workflow/calibration';
import { holdEnd, isSpokenFor } from '#shared/workflow/holds';
import { finishedBy, mayTake, nextEssay, queueOf } from '#shared/workflow/queue';
import { blankRead, withWork, workOf, type Work } from '#shared/workflow/work';
import type { Handlers, PersonContext } from '../context';
import { readingOf, readingText } from '../views/reading';

export const mayOpen = (state: State, person: string, essay: string): boolean =>
  readOf(state, essay, person)?.status === 'submitted' || queueOf(state, person).includes(essay);

function requireMayEdit(state: State, person: string, essay: string): void {
  const status = readOf(state, essay, person)?.status;
  if (status === 'started' || mayOpen(state, person, essay)) return;
  // Others may have filled its reads while this person had it on screen; their work still counts.
  const isOnScreen = state.places.get(person)?.essay === essay;
  if (isOnScreen && settingsOf(state).queue === 'open' && mayTake(state, person, essay)) return;
  throw new UserError('That essay is not in your queue.', 'forbidden');
}

const spokenFor = () =>
  new UserError('Another reader has taken the last read of that essay.', 'conflict');

function placed(state: State, person: string, place: Place, holds: boolean): Edit {
  const heldUntil = holds ? holdEnd(state, place.essay, person, Date.now()) : undefined;
  const lastSave = place.lastSave ?? state.places.get(person)?.lastSave;
  return put('places', person, { ...place, heldUntil, lastSave });
}

function anchorsFor(state: State, essay: string) {
  const { set } = requireEssay(state, essay);
  return essaysUsedAs(state, 'anchor').flatMap((anchor) =>
    askedTraits(state).flatMap(([key, trait]) => {
      const value = knownValue(state, anchor, key);
      const scale = readerScale(trait, state.essays.get(anchor)!.set);
      if (value === undefined || !sameScale(scale, readerScale(trait, set))) return [];
      return {
        anchor,
        trait: key,
        value,
        reason: state.decisions.get(pairKey(anchor, key))?.reason,
      };
    }),
  );
}

/** Where they stopped or, once they have left that essay, the one that they were told comes next. */
function essayToShow(
  state: State,
  person: string,
  input: InputOf<'annotate.open'>,
  busy: ReadonlySet<string>,
) {
  const ifWaiting = (essay?: string) =>
    essay && queueOf(state, person).includes(essay) && !readOf(state, essay, person)?.skippedAt
      ? essay
      : undefined;
  const unfinished = ifWaiting(state.places.get(person)?.essay);
  const expected = unfinished ? undefined : ifWaiting(input.expected);
  return (input.next ? expected : unfinished) ?? nextEssay(state, person, busy);
}

/** In a team at work, an open essay would often be gone by the time that it was wanted. */
function essayAfter(state: State, person: string, after: string, isShared: boolean) {
  const rest = queueOf(state, person).filter((essay) => essay !== after);
  const isAssigned = (essay: string) => readOf(state, essay, person)?.status === 'assigned';
  return isShared && !rest.some(isAssigned) ? undefined : nextEssay(state, person, undefined, rest);
}

/** Gives an essay the suggestions of today's labeller, which is loaded only once someone reads. */
async function suggester(context: PersonContext) {
  const { teacherOf, freshSuggestions } = await import('../labeller/teacher');
  const teacher = teacherOf(context);
  const taught = await teacher.latest();
  return { teacher, suggest: (essay: string) => freshSuggestions(context.project, essay, taught) };
}

export const annotateHandlers: Handlers<typeof annotateMethods> = {
  async 'annotate.open'(context, input) {
    const { workspace, project, person, commit } = context;
    const { teacher, suggest } = await suggester(context);
    let essay: string | undefined;
    await commit((state, busy) => {
      if (!state.people.has(person)) throw new UserError('Choose who you are first.', 'forbidden');
      if (input.essay && !mayOpen(state, person, input.essay))
        throw new UserError('That essay is not in your queue.', 'forbidden');
      essay = input.essay ?? essayToShow(state, person, input, busy);
      const isFree = (key: string) =>
        !workspace.isShared || !isSpokenFor(state, key, person, Date.now());
      if (essay && !isFree(essay)) {
        if (input.essay) throw spokenFor();
        essay = queueOf(state, person).find(isFree);
      }
      if (!essay) return [];
      const place = state.places.get(person);
      const cursor = place?.essay === essay ? place : ({ kind: 'sentence', index: 0 } as const);
      const fresh = essay === input.expected ? [] : suggest(essay);
      return [...fresh, placed(state, person, { ...cursor, essay }, workspace.isShared)];
    });
    const { state } = project;
    if (settingsOf(state).labelling && !state.origin.size) teacher.retrainSoon();
    const finished = finishedBy(state, person).map((read) => read.essay);
    const position = essay && finished.includes(essay) ? finished.indexOf(essay) : finished.length;
    return {
      reading: essay ? readingOf(project, person, essay) : undefined,
      done: finished.length,
      left: queueOf(state, person).length,
      previous: finished[position - 1],
      practice: practiceStanding(state, person),
      hasAnchors: !!essay && anchorsFor(state, essay).length > 0,
    };
  },

  async 'annotate.ahead'(context, { after }) {
    const { workspace, project, person, commit } = context;
    const essay = essayAfter(project.state, person, after, workspace.isShared);
    if (!essay) return undefined;
    const { suggest } = await suggester(context);
    await commit((state) => (state.essays.has(essay) ? suggest(essay) : []));
    return mayOpen(project.state, person, essay) ? readingOf(project, person, essay) : undefined;
  },

  'annotate.save': (
    { workspace, person, commit },
    { essay, change, activeMs = 0, cursor, serial },
  ) =>
    commit((state) => {
      // After a crash, a browser's storage can still hold saves that had been acknowledged.
      const last = state.places.get(person)?.lastSave;
      if (serial && serial.page === last?.page && serial.number <= last.number) return [];
      requireEssay(state, essay);
      if (workspace.isShared && isSpokenFor(state, essay, person, Date.now())) throw spokenFor();
      requireMayEdit(state, person, essay);
      const stored = readOf(state, essay, person);
      const read = stored ?? blankRead(state, essay, person);
      const holds = workspace.isShared && !change.skipped;
      const edits = cursor
        ? [placed(state, person, { essay, ...cursor, lastSave: serial }, holds)]
        : [];
      // Moving about in an essay does not yet begin it.
      if (!Object.keys(change).length && read.status !== 'started') return edits;
      const work = applyPatch(workOf(state, read), change as Patch<Work>);
      const next = withWork(state, read, work, Date.now());
      next.activeMs = Math.max(read.activeMs, activeMs);
      return [...edits, put('reads', pairKey(essay, person), next)];
    }),

  'annotate.anchors': ({ project, state }, { essay }): Anchor[] =>
    anchorsFor(state, essay).map(({ anchor, ...known }) => ({
      ...readingText(project, anchor),
      ...known,
    })),
};
