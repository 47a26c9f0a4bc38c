/** The essay on a reader's desk and their edits to it. Every edit shows at once and is saved behind. */
import type { Desk, Reading } from '#shared/api/annotate';
import type { InputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { listOf } from '#shared/domain/words';
import { applyPatch, diff, type Patch } from '#shared/log/patch';
import type { Work } from '#shared/workflow/work';
import { debounce, isEqual } from 'es-toolkit';
import { call, session } from '../../client/session.svelte';
import { attempt, toasts } from '../../client/toasts.svelte';
import { firstSentenceOf, paragraphAt, stepped } from '../../components/cursor';
import type { Cursor } from '../../components/unitLabel';
import { LookAhead } from './lookAhead';
import { outbox } from './outbox.svelte';
import { ReadingClock } from './readingClock';
import { byDoubt, shownLabels } from './shownLabels';
import { undoStackOf } from './undoStack.svelte';

const NOTE_PAUSE_MS = 500;
const CURSOR_PAUSE_MS = 800;
const START: Cursor = { kind: 'sentence', index: 0 };
const NO_WORK: Work = { scores: {}, labels: { sentence: {}, paragraph: {} } };

type Change = Required<InputOf<'annotate.save'>>['change'];

const isSameReading = (early: Reading, opened?: Reading): boolean =>
  isEqual({ ...early, cursor: opened?.cursor }, opened);

export class ReadersDesk {
  view = $state.raw<Desk>();
  work = $state.raw(NO_WORK);
  cursor = $state.raw(START);
  /** The place, among `traits`, of the one that number keys score. */
  activeTrait = $state(0);
  /** Why the last key did nothing. */
  hint = $state<string>();
  /** A note that is being typed, and is not yet on its way to the core. */
  typedNote = $state<string>();

  readonly clock = new ReadingClock();
  private readonly caller = session.caller;
  readonly steps = undoStackOf(`${this.caller.project}/${this.caller.person}`);
  private readonly ahead = new LookAhead(this.caller);
  /** The essays that were left by submitting or skipping, for going back. */
  private trail = $state.raw<string[]>([]);
  private isBusy = false;
  private heldUp?: { input: InputOf<'annotate.open'>; work: Work };
  /** Why the core refused a save, until the reader is told. */
  private refusal?: string;
  private lastDoubt?: Cursor;
  private readonly waiting: (() => unknown)[] = [];

  readonly reading = $derived(this.view?.reading);
  readonly isLocked = $derived(!!this.reading?.feedback);
  readonly previous = $derived(this.trail.at(-1) ?? this.view?.previous);
  readonly traits = $derived(
    session.overview.traits.filter(({ key }) => this.reading?.scales[key]),
  );
  readonly labels = $derived(
    this.reading?.layout.length && session.overview.settings.labelling
      ? shownLabels(this.reading, this.work, session.overview.schemes.paragraph)
      : undefined,
  );

  /** Actions run in the order asked, so a key pressed while the next essay loads lands on that one. */
  async inTurn(action: () => unknown): Promise<void> {
    this.waiting.push(action);
    if (this.isBusy) return;
    this.isBusy = true;
    for (let next; (next = this.waiting.shift());) {
      const result = next();
      // Keys meant for an essay that did not open must not land on the one still shown.
      if (result instanceof Promise && !(await attempt(result))) this.waiting.length = 0;
    }
    this.isBusy = false;
  }

  /** `early` is on screen until the core has confirmed it. Keys wait for that, in `inTurn`. */
  async open(input: InputOf<'annotate.open'>, early?: Reading): Promise<void> {
    this.flush();
    this.heldUp = undefined;
    const { view: left, work, cursor } = this;
    const spent = this.clock.tick();
    if (early) this.show({ ...left!, reading: early });
    const view = await outbox
      .emptied()
      .then(() => call('annotate.open', { ...input, expected: early?.key }, this.caller))
      .catch((error: UserError) => {
        if (early)
          this.show({ ...left!, reading: { ...left!.reading!, work, cursor, activeMs: spent } });
        if (error.code === 'offline' || error.code === 'storage')
          this.heldUp = { input, work: this.work };
        throw error;
      });
    const isConfirmed = early && isSameReading(early, view.reading);
    if (isConfirmed) this.view = { ...view, reading: early };
    else this.show(view);
    this.ahead.follow(view.reading?.key);
    const { refusal } = this;
    this.refusal = undefined;
    if (refusal) throw new UserError(`Not saved: ${refusal}`);
    if (early && !isConfirmed && this.waiting.length)
      throw new UserError('The next essay changed as it opened, so your last keys were not used.');
  }

  private show(view: Desk): void {
    // A note that is half typed belongs to the essay that goes.
    const isOther = view.reading?.key !== this.reading?.key;
    if (isOther) this.flush();
    [this.view, this.work] = [view, view.reading?.work ?? NO_WORK];
    this.cursor = view.reading
      ? stepped(view.reading.layout, view.reading.cursor ?? START, 0)
      : START;
    if (isOther || !this.traits[this.activeTrait]) this.activeTrait = 0;
    this.hint = undefined;
    this.clock.restart(view.reading?.activeMs ?? 0);
  }

  /** Opens what could not be opened, unless the reader has gone on with the essay on screen. */
  resume = (): void => {
    const { heldUp } = this;
    this.heldUp = undefined;
    if (heldUp?.work === this.work) void this.inTurn(() => this.open(heldUp.input));
  };

  /** Sends whatever was waiting for a pause in the typing. */
  flush = (): void => {
    this.saveNote();
    this.saveCursor.flush();
  };

  private post(change: Patch<Work>): void {
    const essay = this.reading!.key;
    this.saveCursor.cancel();
    outbox.post({
      input: { essay, change: change as Change, activeMs: this.clock.tick(), cursor: this.cursor },
      caller: this.caller,
      onRefused: (message) => {
        this.steps.forget(essay);
        this.refusal = message;
        // What is on screen must be what is stored.
        void this.inTurn(() => this.refusal && this.open({}));
      },
    });
  }

  private apply(patch: Patch<Work>, cursor: Cursor): boolean {
    const after = applyPatch(this.work, patch);
    const change = diff(this.work, after);
    [this.work, this.hint] = [after, undefined];
    if (!change) this.moveTo(cursor);
    else {
      this.cursor = cursor;
      this.post(change);
      this.ahead.hurry();
    }
    return !!change;
  }

  edit(patch: Patch<Work>, { cursor = this.cursor, joins = false } = {}): void {
    if (!this.reading || this.isLocked) return;
    const step = { essay: this.reading.key, before: this.work, cursor: this.cursor };
    if (this.apply({ skipped: null, ...patch }, cursor))
      this.steps.push({ ...step, after: this.work }, joins);
  }

  private readonly saveCursor = debounce(() => this.reading && this.post({}), CURSOR_PAUSE_MS);

  moveTo(cursor: Cursor): void {
    this.cursor = cursor;
    this.saveCursor();
  }

  private saveNote(): void {
    const note = this.typedNote;
    this.typedNote = undefined;
    if (note !== undefined) this.edit({ note: note || null }, { joins: this.lastStepWasNote() });
  }

  private lastStepWasNote(): boolean {
    const last = this.steps.done.at(-1);
    return !!last && last.before.note !== last.after.note;
  }

  private readonly saveNoteSoon = debounce(() => this.saveNote(), NOTE_PAUSE_MS);

  typeNote(note: string): void {
    this.typedNote = note;
    this.saveNoteSoon();
  }

  score(trait: string, score: number | null, joins = false): void {
    // Without its code a submitted essay may lack scores, so it is open again.
    const reopens =
      score === null || (this.work.code && this.traits.length > 1) ? { submitted: null } : {};
    this.activeTrait = this.traits.findIndex(({ key }) => key === trait);
    this.edit({ scores: { [trait]: score }, code: null, ...reopens }, { joins });
  }

  setCode(code: Work['code']): void {
    const scores = Object.fromEntries(Object.keys(this.work.scores).map((trait) => [trait, null]));
    this.edit(code ? { code, scores } : { code: null, submitted: null });
  }

  /** Sets the label under the cursor and moves on; null takes it back and stays. */
  label(id: string | null): void {
    if (!this.labels) return;
    const { kind, index } = this.cursor;
    const cursor = stepped(this.reading!.layout, this.cursor, id ? 1 : 0);
    this.edit({ labels: { [kind]: { [this.labels[kind][index].unit]: id } } }, { cursor });
  }

  confirm(): void {
    const label = this.labels?.[this.cursor.kind][this.cursor.index].label;
    if (label) this.label(label);
    else if (this.labels) this.hint = 'There is no suggestion to confirm. Press a label’s letter.';
  }

  /** To the least certain suggestion that is not yet checked; pressed again, to the next. */
  moveToDoubt(): void {
    if (!this.labels) return;
    const { kind, index } = this.cursor;
    const doubts = byDoubt(this.labels[kind]);
    const next = this.cursor === this.lastDoubt ? doubts.indexOf(index) + 1 : 0;
    if (doubts.length)
      this.moveTo((this.lastDoubt = { kind, index: doubts[next % doubts.length] }));
    else this.hint = `No ${kind} has a suggestion that is still to be checked.`;
  }

  /** Confirms the paragraph under the cursor with all its sentences, and moves to the next. */
  confirmParagraph(): void {
    if (!this.labels) return;
    const { layout } = this.reading!;
    const at = paragraphAt(layout, this.cursor);
    const [first, next] = [firstSentenceOf(layout, at), firstSentenceOf(layout, at + 1)];
    const confirmed = (units: { unit: string; label?: string }[]) =>
      Object.fromEntries(units.map(({ unit, label }) => [unit, label]));
    const labels = {
      sentence: confirmed(this.labels.sentence.slice(first, next)),
      paragraph: confirmed([this.labels.paragraph[at]]),
    };
    const { kind } = this.cursor;
    const cursor = stepped(layout, { kind, index: kind === 'sentence' ? next : at + 1 }, 0);
    this.edit({ labels }, { cursor });
  }

  private async leave(): Promise<void> {
    const left = this.reading!.key;
    const isCutOff = session.lost ?? outbox.problem;
    await this.open({ next: true }, isCutOff ? undefined : this.ahead.reading);
    if (this.reading?.key === left) toasts.show('This is the only essay left in your queue.');
    else this.trail = [...this.trail, left];
  }

  submit(): Promise<void> | undefined {
    if (!this.reading) return;
    this.flush();
    const { scores, code, submitted } = this.work;
    const unscored = code || submitted ? [] : this.traits.filter(({ key }) => !(key in scores));
    if (unscored.length) {
      this.activeTrait = this.traits.indexOf(unscored[0]);
      this.hint = `Score ${listOf(unscored.map(({ name }) => name))} first, or say why you can’t.`;
      return;
    }
    this.edit({ submitted: true });
    if (!this.reading.isPractice || this.isLocked) return this.leave();
    this.steps.forget(this.reading.key);
    return this.open({ essay: this.reading.key });
  }

  skip(): Promise<void> | undefined {
    if (!this.reading) return;
    this.flush();
    // Skipping again sends it to the very end again.
    if (this.work.skipped) this.apply({ skipped: null }, this.cursor);
    if (!this.work.submitted) this.edit({ skipped: true });
    return this.leave();
  }

  goBack(): Promise<void> | undefined {
    const essay = this.previous;
    this.trail = this.trail.slice(0, -1);
    return essay ? this.open({ essay }) : undefined;
  }

  async travel(direction: 'undo' | 'redo'): Promise<void> {
    this.flush();
    const step = (direction === 'undo' ? this.steps.done : this.steps.undone).at(-1);
    if (!step) return toasts.show(`Nothing to ${direction}.`);
    if (step.essay !== this.reading?.key) await this.open({ essay: step.essay });
    this.trail = this.trail.filter((essay) => essay !== step.essay);
    const [from, to] = direction === 'undo' ? [step.after, step.before] : [step.before, step.after];
    this.steps.move(direction);
    this.apply(diff(from, to) ?? {}, step.cursor);
    const hadLeft = (work: Work) => !!(work.submitted || work.skipped);
    if (direction === 'redo' && hadLeft(to) && !hadLeft(from)) await this.leave();
    else if (from.submitted !== to.submitted) await this.open({ essay: step.essay });
  }
}
