import type { FileReply } from '#shared/api/fields';
import { SHOWN, type Shown, type SuspectList, type SuspectView } from '#shared/api/suspects';
import { VERDICT_NAMES, type Judged, type Review, type Subject } from '#shared/domain/curation';
import { essayTitle, personName } from '#shared/domain/lookup';
import { rangeOfKey } from '#shared/domain/marks';
import { csvFile } from '#shared/formats/write';
import type { State } from '#shared/log/state';
import { essaysTold, reasonsOf, rereadText, unitText, valueText } from '#shared/suspects/reasons';
import { outcomeOf } from '#shared/suspects/rereading';
import { goldNow, reviewOf, subjectKey, unitIndex } from '#shared/suspects/review';
import { essayOf, isDoubtful, type Suspect } from '#shared/suspects/suspect';
import { withholding } from '#shared/workflow/blindness';
import { round, uniq, zipObject } from 'es-toolkit';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { fromItems } from '../jobs/slices';
import type { Project } from '../project';
import { LABELS, lastSearch } from './kept';
import { needsOf, topicOf, type Which } from './search';

/** What the search found, what someone made of it, or both. */
interface Entry {
  subject: Subject;
  suspect?: Suspect;
  review?: Review;
}

const IS_SHOWN: Record<Shown, (entry: Entry) => boolean> = {
  doubtful: ({ suspect, review }) => !review && isDoubtful(suspect!),
  open: ({ review }) => !review,
  reviewed: ({ review }) => !!review,
  all: () => true,
};

/** Suspects whose gold has changed elsewhere since the search are no longer suspects. */
async function entriesOf(project: Project, topic: string, suspects: readonly Suspect[]) {
  const entries = await fromItems(
    project,
    suspects,
    essayOf,
    (state, suspect): Entry | undefined => {
      const { subject, given } = suspect;
      const review = reviewOf(state, subject);
      const stands = review?.given === given || goldNow(state, subject) === given;
      return stands ? { subject, suspect, review } : undefined;
    },
  );
  const listed = new Set(
    entries.filter(IS_SHOWN.reviewed).map(({ subject }) => subjectKey(subject)),
  );
  const { state } = project;
  for (const [key, { subject }] of state.reviews) {
    const isOfTopic = topic === ('trait' in subject ? subject.trait : LABELS);
    const review = isOfTopic && !listed.has(key) && reviewOf(state, subject);
    if (review) entries.push({ subject, review });
  }
  return entries;
}

/** A model that has few essays to learn from is sure of little, but its strongest doubts still help. */
const SHORTEST_LIST = 5;

function chosen(entries: readonly Entry[], show: Shown): Entry[] {
  const isShown = IS_SHOWN[show];
  if (show !== 'doubtful') return entries.filter(isShown);
  const wanted = SHORTEST_LIST - entries.filter(IS_SHOWN.reviewed).length;
  return entries.filter(IS_SHOWN.open).filter((entry, at) => isShown(entry) || at < wanted);
}

/** By subject, what became of sending it to be read again. */
function rereadNotes(state: State): Map<string, string> {
  const notes = new Map<string, string>();
  for (const item of [...state.batches.values()].flatMap(({ items }) => items)) {
    const { subject, reader } = item;
    const outcome = outcomeOf(state, item);
    if (outcome.status === 'waiting')
      notes.set(subjectKey(subject), `${personName(state, reader)} is to read it again.`);
    else if ('value' in outcome)
      notes.set(subjectKey(subject), rereadText(state, subject, reader, outcome.value));
  }
  return notes;
}

export async function listSuspects(
  context: PersonContext,
  input: Which & { show: Shown; limit?: number; reveal: boolean },
): Promise<SuspectList> {
  const { project, person } = context;
  const topic = topicOf(context.state, input);
  const search = await lastSearch(project, topic);
  const entries = await entriesOf(project, topic, search?.suspects ?? []);
  const withheld = withholding(context.state, person, input.reveal);
  let revealable = 0;
  const visible = await fromItems(context, entries, essayOf, (_, entry) => {
    const why = withheld(essayOf(entry));
    if (why === 'queued' && IS_SHOWN.doubtful(entry)) revealable++;
    return why ? undefined : entry;
  });
  const shown = chosen(visible, input.show).slice(0, input.limit);
  const notes = rereadNotes(context.state);
  function viewOf(state: State, { subject, suspect, review }: Entry): SuspectView {
    const [key, essay] = [subjectKey(subject), state.essays.get(subject.essay)!];
    const reasons = suspect ? reasonsOf(project, suspect, withheld) : [];
    if (suspect && review && suspect.given !== review.given)
      reasons.unshift(
        `Checked again since its change to ${valueText(state, subject, suspect.given)}.`,
      );
    return {
      key,
      subject,
      id: essay.id,
      title: essayTitle(essay),
      given: (review ?? suspect!).given,
      expected: suspect?.expected,
      doubt: suspect?.doubt,
      reasons: notes.has(key) ? uniq([...reasons, notes.get(key)!]) : reasons,
      index: 'unit' in subject ? unitIndex(state, subject) : undefined,
      text: unitText(project, subject),
      review: review && {
        verdict: review.verdict,
        value: review.value,
        by: personName(state, review.by),
      },
    };
  }
  const suspects = await fromItems(context, shown, essayOf, viewOf);
  const { state } = context;
  const list = {
    needs: needsOf(state, topic),
    search: search && { time: search.time, checked: search.checked },
    counts: zipObject(
      [...SHOWN],
      SHOWN.map((show) => visible.filter(IS_SHOWN[show]).length),
    ),
    revealable,
    suspects,
  };

  const essays = shown.map(({ subject }) => subject.essay);
  const told = shown.flatMap(({ suspect }) => (suspect ? essaysTold(suspect) : []));
  await recordSeen(
    context,
    uniq([...essays, ...told]).filter((essay) => state.essays.has(essay) && !withheld(essay)),
  );
  if (topic !== LABELS) await recordSeen(context, essays, 'advice');
  return list;
}

export async function exportSuspects(context: PersonContext, which: Which): Promise<FileReply> {
  const { suspects } = await listSuspects(context, { ...which, show: 'all', reveal: false });
  const { state } = context;
  const ofLabels = which.kind === 'labels';
  const heading = [
    ...['rank', 'id', ...(ofLabels ? ['unit', 'number', 'start', 'end', 'text'] : [])],
    ...['given', 'expected', 'doubt', 'reasons', 'review', 'changed to', 'reviewer'],
  ];
  const rows = suspects.map(({ subject, review, doubt, ...suspect }, at) => {
    const cell = (value?: Judged) =>
      typeof value === 'string' ? valueText(state, subject, value) : value && round(value, 2);
    const place =
      'unit' in subject
        ? [subject.kind, suspect.index! + 1, ...rangeOfKey(subject.unit), suspect.text]
        : [];
    return [
      ...[at + 1, suspect.id, ...place, cell(suspect.given), cell(suspect.expected), cell(doubt)],
      suspect.reasons.join(' '),
      ...[review && VERDICT_NAMES[review.verdict], cell(review?.value), review?.by],
    ];
  });
  const what = ofLabels ? 'labels' : `${state.traits.get(topicOf(state, which))!.name} scores`;
  return { name: `Suspect ${what}.csv`, text: csvFile([heading, ...rows]) };
}
