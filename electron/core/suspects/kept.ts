/** The last search of each kind. It is a cache: in memory, and in a document that can be deleted. */
import { isOpen } from '#shared/suspects/review';
import { essayOf, isDoubtful, type Suspect } from '#shared/suspects/suspect';
import { withholding } from '#shared/workflow/blindness';
import { keepDerived, perProject } from '../derived';
import { fromItems } from '../jobs/slices';
import type { Project } from '../project';

export interface Search {
  /** A hash of all that it went by. */
  stamp: string;
  time: number;
  /** How many scores or labels it looked at. */
  checked: number;
  suspects: Suspect[];
}

/** The topic of the search for labels. That of a search for scores is its trait's key. */
export const LABELS = 'labels';

const documentOf = (topic: string) => `cache/suspects-${topic}`;

const searchesOf = perProject(() => new Map<string, Promise<Search | undefined>>());

export function lastSearch(project: Project, topic: string): Promise<Search | undefined> {
  const searches = searchesOf(project);
  if (!searches.has(topic))
    searches.set(
      topic,
      project.store.readDocument<Search>(documentOf(topic)).catch(() => undefined),
    );
  return searches.get(topic)!;
}

export async function keepSearch(project: Project, topic: string, search: Search): Promise<void> {
  await keepDerived(project, documentOf(topic), search);
  searchesOf(project).set(topic, Promise.resolve(search));
}

/** For the navigation: open suspects of every kind that are worth a look and this person may see. */
export async function countSuspects(project: Project, person: string): Promise<number> {
  const topics = [LABELS, ...project.state.traits.keys()];
  const searches = await Promise.all(topics.map((topic) => lastSearch(project, topic)));
  const withheld = withholding(project.state, person);
  const doubtful = searches.flatMap((search) => search?.suspects.filter(isDoubtful) ?? []);
  const open = await fromItems(project, doubtful, essayOf, (state, suspect) =>
    isOpen(state, suspect) && !withheld(essayOf(suspect)) ? suspect : undefined,
  );
  return open.length;
}
