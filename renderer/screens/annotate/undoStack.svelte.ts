import type { Work } from '#shared/workflow/work';
import type { Cursor } from '../../components/unitLabel';

export interface Step {
  essay: string;
  before: Work;
  after: Work;
  cursor: Cursor;
}

/** Undo and redo across essays. Each is saved as a further edit, so the log keeps both. */
export class UndoStack {
  done = $state.raw<Step[]>([]);
  undone = $state.raw<Step[]>([]);

  /** With `joins`, it becomes part of the last step, as the `.` of `3.` does. */
  push(step: Step, joins: boolean): void {
    const last = joins ? this.done.at(-1) : undefined;
    const isSame = last?.essay === step.essay;
    this.done = isSame
      ? [...this.done.slice(0, -1), { ...last!, after: step.after }]
      : [...this.done, step];
    this.undone = [];
  }

  /** Moves the newest step of one list to the other. */
  move(direction: 'undo' | 'redo'): void {
    const [from, to] =
      direction === 'undo' ? (['done', 'undone'] as const) : (['undone', 'done'] as const);
    this[to] = [...this[to], this[from].at(-1)!];
    this[from] = this[from].slice(0, -1);
  }

  forget(essay: string): void {
    this.done = this.done.filter((step) => step.essay !== essay);
    this.undone = this.undone.filter((step) => step.essay !== essay);
  }
}

const stacks: Record<string, UndoStack> = {};

/** A person's stack outlasts a visit to another screen. */
export const undoStackOf = (owner: string): UndoStack => (stacks[owner] ??= new UndoStack());
