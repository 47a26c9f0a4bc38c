/** A sorted selection of essays that follows a state by looking only at the essays that changed. */
import { essaysChangedSince, type State } from './state';

const FEW_GAPS = 200;

interface Entry<Value> {
  essay: string;
  value: Value;
  /** Compared from the first on. The last is the essay's place in the project, so no two tie. */
  order: number[];
}

function compare<Value>({ order: a }: Entry<Value>, { order: b }: Entry<Value>): number {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return a[at] - b[at];
  return 0;
}

/** Nothing for an essay that is left out. It may rest on the essay, its judgments and the set-up. */
type Select<Value> = (state: State, essay: string) => [Value, order: number[]] | undefined;

class EssayIndex<Value> {
  private revision: number;
  private readonly places: Map<string, number>;
  private readonly byEssay = new Map<string, Entry<Value>>();
  private readonly sorted: Entry<Value>[];
  /** The essays of `sorted`, side by side in memory, since queues copy them at every submission. */
  private readonly keys: string[];

  constructor(
    private readonly state: State,
    private readonly select: Select<Value>,
  ) {
    this.revision = state.revision;
    this.places = new Map([...state.essays.keys()].map((essay, place) => [essay, place]));
    for (const essay of this.places.keys()) this.enter(essay);
    this.sorted = [...this.byEssay.values()].sort(compare);
    this.keys = this.sorted.map(({ essay }) => essay);
  }

  get = (essay: string): Value | undefined => this.byEssay.get(essay)?.value;

  essays = (): readonly string[] => this.keys;

  /** Between a few gaps, whole stretches are copied at once, with no look at each essay. */
  essaysBut(except: ReadonlyMap<string, unknown> = new Map()): string[] {
    if (except.size > FEW_GAPS) return this.keys.filter((essay) => !except.has(essay));
    const gaps = [...except.keys()]
      .flatMap((essay) => this.byEssay.get(essay) ?? [])
      .map((entry) => this.positionOf(entry));
    const bounds = [-1, ...gaps.sort((a, b) => a - b)];
    return ([] as string[]).concat(
      ...bounds.map((gap, at) => this.keys.slice(gap + 1, bounds[at + 1])),
    );
  }

  /** False if too much has changed to follow. */
  catchUp(): boolean {
    const changed = essaysChangedSince(this.state, this.revision);
    if (!changed) return false;
    for (const essay of changed) {
      const before = this.byEssay.get(essay);
      if (before) this.splice(this.positionOf(before), 1, []);
      const after = this.enter(essay);
      if (after) this.splice(this.positionOf(after), 0, [after]);
    }
    this.revision = this.state.revision;
    return true;
  }

  private splice(at: number, removed: number, added: Entry<Value>[]): void {
    this.sorted.splice(at, removed, ...added);
    this.keys.splice(at, removed, ...added.map(({ essay }) => essay));
  }

  private enter(essay: string): Entry<Value> | undefined {
    const place = this.places.get(essay);
    const selected = place !== undefined && this.select(this.state, essay);
    if (!selected) return void this.byEssay.delete(essay);
    const entry = { essay, value: selected[0], order: [...selected[1], place] };
    this.byEssay.set(essay, entry);
    return entry;
  }

  private positionOf(entry: Entry<Value>): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(this.sorted[middle], entry) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The index changes with its state: ask for it again after an `await`. */
export function essayIndex<Value>(select: Select<Value>) {
  const indexes = new WeakMap<State, EssayIndex<Value>>();
  return (state: State): Pick<EssayIndex<Value>, 'get' | 'essays' | 'essaysBut'> => {
    if (!indexes.get(state)?.catchUp()) indexes.set(state, new EssayIndex(state, select));
    return indexes.get(state)!;
  };
}
