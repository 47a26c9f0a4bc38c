import type { Overview } from '#shared/api/projects';
import {
  guidelineOf,
  personName,
  readsOfReader,
  settingsOf,
  traitsOf,
} from '#shared/domain/lookup';
import { schemeOf } from '#shared/domain/scheme';
import { essayIndex } from '#shared/log/essayIndex';
import { perCorpus } from '#shared/log/memo';
import { withholding } from '#shared/workflow/blindness';
import { undecidedEssays } from '#shared/workflow/disputes';
import { queueOf } from '#shared/workflow/queue';
import type { PersonContext } from '../context';
import { countSuspects } from '../suspects/kept';
import { hasOpenFlag } from './essayList';

const contents = perCorpus((state) => {
  const [sets, columns] = [new Set<string>(), new Set<string>()];
  for (const essay of state.essays.values()) {
    if (essay.set !== undefined) sets.add(essay.set);
    for (const [name] of essay.columns) columns.add(name);
  }
  return { sets: [...sets], columns: [...columns] };
});

const flagged = essayIndex((state, essay) => (hasOpenFlag(state, essay) ? [true, []] : undefined));

export async function overviewOf({ project, person, role }: PersonContext): Promise<Overview> {
  const suspects = role === 'reader' ? 0 : await countSuspects(project, person);
  const { state } = project;
  const queue = queueOf(state, person).length;
  const common = {
    me: { key: person, name: personName(state, person), role },
    settings: settingsOf(state),
    traits: traitsOf(state).map(([key, trait]) => ({ key, ...trait })),
    schemes: { sentence: schemeOf(state, 'sentence'), paragraph: schemeOf(state, 'paragraph') },
    guideline: guidelineOf(state),
  };
  if (role === 'reader') {
    const essays = readsOfReader(state, person).filter((read) => read.status !== 'assigned').length;
    return {
      ...common,
      counts: { queue, essays, adjudicate: 0, suspects, flags: 0 },
      sets: [],
      columns: [],
    };
  }
  const { sets, columns } = contents(state);
  const withheld = withholding(state, person, true);
  const counts = {
    queue,
    essays: state.essays.size,
    adjudicate: undecidedEssays(state).filter((essay) => !withheld(essay)).length,
    suspects,
    flags: flagged(state)
      .essays()
      .filter((essay) => !withheld(essay)).length,
  };
  return { ...common, counts, sets, columns };
}
