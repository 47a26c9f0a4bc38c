import type { Assignment, teamMethods } from '#shared/api/team';
import { UserError } from '#shared/domain/errors';
import {
  findNamed,
  pairKey,
  readsOfReader,
  requirePerson,
  settingsOf,
} from '#shared/domain/lookup';
import type { Person, Read } from '#shared/domain/rows';
import { nameKey } from '#shared/domain/words';
import { put, remove, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { DEFAULT_SEED, seededRandom } from '#shared/math/random';
import {
  areLinked,
  assignmentEdits,
  demandFor,
  handOver,
  loadOf,
  planReads,
  requireEnoughReaders,
  type Plan,
} from '#shared/workflow/assign';
import {
  activeLeads,
  newPerson,
  requireFreeName,
  requireUsableName,
} from '#shared/workflow/people';
import { isExcluded } from '#shared/workflow/queue';
import { countBy, isUndefined, omitBy, uniqBy } from 'es-toolkit';
import type { Handlers, PersonContext } from '../context';
import { newKey } from '../keys';
import { boardOf } from '../views/board';

interface Outcome {
  edits: Edit[];
  assignment: Assignment;
}

function described(state: State, readers: readonly string[], plan: Plan): Assignment {
  const added = countBy(plan.pairs, (pair) => pair.reader);
  return {
    readers: readers.map((key) => ({
      name: state.people.get(key)!.name,
      added: added[key] ?? 0,
      total: loadOf(state, key) + (added[key] ?? 0),
    })),
    reads: plan.pairs.length,
    unfilled: plan.unfilled,
    linked: areLinked(state, readers, plan),
  };
}

/** The reads go to the others who have been given essays. */
function handedOver(state: State, from: string, reads: Read[]): Outcome {
  const readers = [...state.people]
    .filter(([key, { active }]) => active && key !== from)
    .map(([key]) => key)
    .filter((key) => readsOfReader(state, key).some((read) => read.order !== undefined));
  const { plan, edits } = handOver(state, reads, readers, seededRandom(DEFAULT_SEED));
  return { edits, assignment: described(state, readers, plan) };
}

async function carriedOut(context: PersonContext, plan: (state: State) => Outcome) {
  let outcome!: Outcome;
  await context.commit((state) => (outcome = plan(state)).edits);
  return outcome.assignment;
}

export const teamHandlers: Handlers<typeof teamMethods> = {
  'team.board': ({ state }) => boardOf(state),

  'team.add': ({ commit }, { names, role }) =>
    commit((state) =>
      uniqBy(names, nameKey).map((name) => {
        requireFreeName(state.people, name);
        return put('people', newKey(), newPerson(name, role));
      }),
    ),

  'team.update': (context, { person, ...changes }) =>
    carriedOut(context, (state) => {
      const [key, before] = requirePerson(state, person);
      const after: Person = { ...before, ...omitBy(changes, isUndefined) };
      requireFreeName(state.people, after.name, key);
      const leads = activeLeads(state);
      if (leads.length === 1 && leads[0] === key && !(after.active && after.role === 'lead'))
        throw new UserError('A project needs a lead. Make someone else a lead first.');
      const lost = readsOfReader(state, key).filter(
        (read) =>
          read.status !== 'submitted' &&
          (!after.active || isExcluded(after, state.essays.get(read.essay)!)),
      );
      const { edits, assignment } = handedOver(state, key, lost);
      if (!after.active) edits.push(remove('invitations', key));
      return { edits: [put('people', key, after), ...edits], assignment };
    }),

  'team.assign': (context, { readers: names, unaidedShare, seed, preview, ...quota }) =>
    carriedOut(context, (stored) => {
      // New readers must be known to the planner before they are stored.
      const state = { ...stored, people: new Map(stored.people) };
      const edits: Edit[] = [];
      const readers = uniqBy(names, nameKey).map((name) => {
        const [key, person] = findNamed(state.people, name) ?? [newKey(), newPerson(name)];
        requireUsableName(name);
        if (!person.active) throw new UserError(`${person.name} has left the project.`);
        state.people.set(key, person);
        edits.push(put('people', key, person));
        return key;
      });
      requireEnoughReaders(readers, quota);
      const random = seededRandom(seed ?? DEFAULT_SEED);
      const plan = planReads(state, demandFor(state, quota, random), readers, random);
      const settings = settingsOf(state);
      edits.push(
        put('settings', 'project', {
          ...settings,
          queue: 'assigned',
          unaidedShare: unaidedShare ?? settings.unaidedShare,
        }),
      );
      return {
        edits: preview ? [] : edits.concat(assignmentEdits(state, plan, random)),
        assignment: described(state, readers, plan),
      };
    }),

  'team.handOver': (context, { person }) =>
    carriedOut(context, (state) => {
      const [key, { name }] = requirePerson(state, person);
      const waiting = readsOfReader(state, key).filter(
        (read) => read.order !== undefined && (read.status === 'assigned' || read.skippedAt),
      );
      const outcome = handedOver(state, key, waiting);
      if (waiting.length && !outcome.assignment.reads)
        throw new UserError(
          `Nobody else can take ${name}’s essays. Assign essays to another reader first.`,
        );
      return outcome;
    }),

  'team.repeatPractice': ({ commit }, { person }) =>
    commit((state) => {
      const [key] = requirePerson(state, person);
      return readsOfReader(state, key)
        .filter((read) => read.kind === 'practice')
        .map((read) => remove('reads', pairKey(read.essay, key)));
    }),
};
