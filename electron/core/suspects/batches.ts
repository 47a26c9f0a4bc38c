import type { BatchView } from '#shared/api/suspects';
import { UserError } from '#shared/domain/errors';
import { personName, requirePerson, settingsOf } from '#shared/domain/lookup';
import { put } from '#shared/log/event';
import { DEFAULT_SEED, seededRandom } from '#shared/math/random';
import { outcomeOf, planBatch, rereadEdits, resultOf } from '#shared/suspects/rereading';
import { isOpen } from '#shared/suspects/review';
import { isDoubtful } from '#shared/suspects/suspect';
import { withholding } from '#shared/workflow/blindness';
import { uniq } from 'es-toolkit';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { newKey } from '../keys';
import { LABELS, lastSearch } from './kept';
import { search, topicOf, type Which } from './search';

interface Sending extends Which {
  size: number;
  controls?: number;
  readers: string[];
  seed?: number;
}

export async function sendBatch(context: PersonContext, input: Sending) {
  const topic = topicOf(context.state, input);
  const trait = context.state.traits.get(topic);
  if (trait ? !trait.asked : !settingsOf(context.state).labelling)
    throw new UserError(
      `Readers are not asked for ${trait?.name ?? 'labels'}. Turn that on under Rubric and labels first.`,
    );
  await search(context, input, input.seed);
  const { suspects: found } = (await lastSearch(context.project, topic))!;
  const sent = { suspect: 0, control: 0 };
  await context.commit((state) => {
    const readers = uniq(
      input.readers.map((name) => {
        const [key, person] = requirePerson(state, name);
        if (!person.active) throw new UserError(`${person.name} has left the project.`);
        return key;
      }),
    );
    const suspects = found
      .filter((suspect) => isDoubtful(suspect) && isOpen(state, suspect))
      .map(({ subject }) => subject);
    if (!suspects.length) throw new UserError('There is no open suspect to send.');
    const random = seededRandom((input.seed ?? DEFAULT_SEED) + state.batches.size);
    const items = planBatch(state, { ...input, suspects, readers }, random);
    sent.suspect = items.filter(({ group }) => group === 'suspect').length;
    sent.control = items.length - sent.suspect;
    if (!sent.suspect || !sent.control)
      throw new UserError(
        `None of these readers can read ${sent.suspect ? 'a control' : 'a suspect'} blind: each essay has been read by them, shown to them or sent already. Choose someone else, or add a reader under Team.`,
      );
    const about = { trait: topic === LABELS ? undefined : topic, by: context.person };
    const batch = put('batches', newKey(), { ...about, items, time: Date.now() });
    return [batch, ...rereadEdits(state, items)];
  });
  return sent;
}

export async function listBatches(context: PersonContext): Promise<BatchView[]> {
  const { state, person } = context;
  const withheld = withholding(state, person);
  const views = [...state.batches].map(([key, { time, trait, items }]): BatchView => {
    const readers = uniq(items.map(({ reader }) => personName(state, reader))).sort();
    const outcomes = items.map((item) => {
      const { subject, group, reader } = item;
      return { essay: subject.essay, group, reader, status: outcomeOf(state, item).status };
    });
    // Even the counts would tell a reader which group the essay that they just did was in.
    if (outcomes.some(({ reader, status }) => reader === person && status === 'waiting'))
      return { key, time, trait, readers };
    const visible = outcomes
      .filter(({ essay }) => state.essays.has(essay) && !withheld(essay))
      .map(({ essay, group, status }) => ({ essay, group, status }));
    return { key, time, trait, readers, result: { ...resultOf(outcomes), items: visible } };
  });
  const told = views.flatMap(({ result }) => result?.items.map(({ essay }) => essay) ?? []);
  await recordSeen(context, told);
  return views.sort((a, b) => b.time - a.time);
}
