/**
 * Commits that wait their turn. Readers' saves that cannot affect each other are stored together,
 * so that a slow disk or a distant database costs a team one wait, not one for each key.
 */
import type { Change, Edit } from '#shared/log/event';
import { changesFor, essayOfKey, type State } from '#shared/log/state';

/** `busy` holds the essays that the same write changes. A plan that touches one waits for the next. */
export type Plan = (state: State, busy: ReadonlySet<string>) => Edit[] | Promise<Edit[]>;

interface Waiting {
  author: string;
  action: string;
  plan: Plan;
  resolve(): void;
  reject(error: unknown): void;
}

export type Planned = Pick<Waiting, 'author' | 'action'> & { changes: Change[] };

/** Their checks rest on their author's own work and on the essay that they write to. */
const SHARE_A_TURN = new Set(['annotate.open', 'annotate.ahead', 'annotate.save']);

const essaysOf = (edits: readonly Edit[]): string[] =>
  edits.map((edit) => (edit.table === 'places' && edit.row?.essay) || essayOfKey(edit.key));

export class CommitQueue {
  private readonly waiting = new Set<Waiting>();

  add = (author: string, action: string, plan: Plan): Promise<void> =>
    new Promise((resolve, reject) => this.waiting.add({ author, action, plan, resolve, reject }));

  /** Settles at least the oldest commit. `store` gives false if all must be planned again. */
  async takeTurn(stateNow: () => State, store: (batch: Planned[]) => Promise<boolean>) {
    for (let batch; (batch = await this.nextBatch(stateNow())).size;) {
      const commits = [...batch.keys()];
      try {
        if (!(await store([...batch.values()]))) continue;
        for (const commit of commits) this.settled(commit).resolve();
      } catch (error) {
        for (const commit of commits) this.settled(commit).reject(error);
      }
      return;
    }
  }

  refuseAll(error: Error): void {
    for (const commit of this.waiting) this.settled(commit).reject(error);
  }

  private settled(commit: Waiting): Waiting {
    this.waiting.delete(commit);
    return commit;
  }

  /** No two in a batch have an author or an essay in common, and an author's commits keep their order. */
  private async nextBatch(state: State): Promise<Map<Waiting, Planned>> {
    const batch = new Map<Waiting, Planned>();
    const [authors, essays] = [new Set<string>(), new Set<string>()];
    for (const commit of [...this.waiting]) {
      const { author, action, plan } = commit;
      const isAlone = !SHARE_A_TURN.has(action);
      if (isAlone && batch.size) break;
      if (authors.has(author)) continue;
      try {
        const edits = await plan(state, essays);
        const changes = changesFor(state, edits);
        if (!changes.length) {
          this.settled(commit).resolve();
          continue;
        }
        if (isAlone) return batch.set(commit, { author, action, changes });
        authors.add(author);
        const touched = essaysOf(edits);
        if (touched.some((essay) => essays.has(essay))) continue;
        for (const essay of touched) essays.add(essay);
        batch.set(commit, { author, action, changes });
      } catch (error) {
        this.settled(commit).reject(error);
      }
    }
    return batch;
  }
}
