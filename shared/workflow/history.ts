/** An essay's events in words, for appeals. */
import { isEqual, sumBy } from 'es-toolkit';
import { UNIT_KINDS } from '../domain/layout';
import { personName } from '../domain/lookup';
import type { Opinion } from '../domain/modelRows';
import {
  FLAG_NAMES,
  type Decision,
  type Essay,
  type LabelDecisions,
  type Read,
} from '../domain/rows';
import { formatValue } from '../domain/status';
import { count, listOf } from '../domain/words';
import { compareEvents, type ProjectEvent } from '../log/event';
import { VERDICT_NAMES, type Review } from '../domain/curation';
import { applyEvent, emptyState, ESSAY_TABLES, essayOfKey, type State } from '../log/state';

export interface HistoryEntry {
  time: number;
  who: string;
  what: string[];
}

const traitName = (state: State, key: string) => state.traits.get(key)?.name ?? 'a removed trait';

function scoresOf(state: State, read: Read): string {
  if (read.code) return formatValue(read.code);
  const scores = Object.entries(read.scores);
  return (
    listOf(scores.map(([key, score]) => `${traitName(state, key)} ${formatValue(score)}`)) ||
    'no score'
  );
}

const labelCount = ({ marks }: Read | LabelDecisions) =>
  sumBy(UNIT_KINDS, (kind) => Object.keys(marks[kind]).length);

/** Drafts are passed over: only what was submitted, or changed after that, can have counted. */
function aboutRead(state: State, before: Read | undefined, after: Read | undefined): string[] {
  const name = personName(state, (after ?? before)!.reader);
  if (!after) return [`Took the read away from ${name}.`];
  const [was, is] = [before?.status === 'submitted', after.status === 'submitted'];
  const what: string[] = [];
  if (!before && after.status === 'assigned') what.push(`Assigned it to ${name}.`);
  const blind = after.notBlind?.scores ? ', not blind' : '';
  if (is && !was) {
    const labels = labelCount(after) ? `, with ${count(labelCount(after), 'label')}` : '';
    const kind = after.kind === 'live' ? '' : ` (a ${after.kind} read)`;
    const guideline = after.guideline ? `, under guidelines version ${after.guideline}` : '';
    what.push(`${name} submitted ${scoresOf(state, after)}${labels}${guideline}${blind}${kind}.`);
  }
  if (was && !is) what.push(`${name} took the submission back.`);
  if (before && was && is && scoresOf(state, before) !== scoresOf(state, after))
    what.push(`${name} changed ${scoresOf(state, before)} to ${scoresOf(state, after)}${blind}.`);
  if (before && was && is && !isEqual(before.marks, after.marks))
    what.push(`${name} changed labels.`);
  if (is && after.note && (!was || before?.note !== after.note))
    what.push(`${name} noted: “${after.note}”`);
  if (after.flag && after.flag.kind !== before?.flag?.kind)
    what.push(`${name} flagged it: ${FLAG_NAMES[after.flag.kind].toLowerCase()}.`);
  if (after.flag?.handled && !before?.flag?.handled) what.push(`Dealt with ${name}’s flag.`);
  return what;
}

function aboutDecision(state: State, before: Decision | undefined, after: Decision | undefined) {
  const trait = traitName(state, (after ?? before)!.trait);
  if (!after) return [`Took back the decision on ${trait}.`];
  const inPlace =
    before && before.value !== after.value ? ` in place of ${formatValue(before.value)}` : '';
  const reason = after.reason ? ` Reason: “${after.reason}”` : '';
  return [
    `${after.by ? 'Decided' : 'Imported as gold'} ${trait} ${formatValue(after.value)}${inPlace}.${reason}`,
  ];
}

function aboutReview(review: Review | undefined): string[] {
  if (!review) return ['Took back the review of a suspect.'];
  return [`Reviewed a suspect: ${VERDICT_NAMES[review.verdict].toLowerCase()}.`];
}

function aboutOpinion(state: State, opinion: Opinion | undefined): string[] {
  if (!opinion) return [];
  const given = `As second reader, gave ${traitName(state, opinion.trait)} ${formatValue(opinion.score)}`;
  return [`${given}${opinion.refers ? ' and asked for another person’s read' : ''}.`];
}

function aboutEssay(before: Essay | undefined, after: Essay | undefined): string[] {
  if (!before) return ['Imported the essay.'];
  if (!after) return [];
  if (before.use !== after.use)
    return [
      after.use === 'corpus' ? 'Returned it to the corpus.' : `Chose it as ${after.use} essay.`,
    ];
  if (!isEqual(before.layout, after.layout)) return ['Changed its sentences or paragraphs.'];
  return isEqual(before.suggested, after.suggested) ? ['Changed its details.'] : [];
}

export function historyOf(state: State, essay: string, events: ProjectEvent[]): HistoryEntry[] {
  const past = emptyState();
  const entries: HistoryEntry[] = [];
  for (const event of events.sort(compareEvents)) {
    const what = event.changes
      .filter(({ table, key }) => ESSAY_TABLES.has(table) && essayOfKey(key) === essay)
      .flatMap((change) => {
        const { table, key } = change;
        const before = past[table].get(key);
        applyEvent(past, { ...event, changes: [change] });
        if (!before && !past[table].has(key)) return [];
        if (table === 'reads') return aboutRead(state, before as Read, past.reads.get(key));
        if (table === 'essays') return aboutEssay(before as Essay, past.essays.get(key));
        if (table === 'decisions')
          return aboutDecision(state, before as Decision, past.decisions.get(key));
        if (table === 'reviews') return aboutReview(past.reviews.get(key));
        if (table === 'opinions') return aboutOpinion(state, past.opinions.get(key));
        return ['Set gold labels.'];
      });
    const who = personName(state, event.author);
    const isRepeat = entries.at(-1)?.who === who && isEqual(entries.at(-1)?.what, what);
    if (what.length && !isRepeat) entries.push({ time: event.time, who, what });
  }
  return entries;
}
