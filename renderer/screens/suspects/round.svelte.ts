import type { SuspectView } from '#shared/api/suspects';
import type { Judged, Verdict } from '#shared/domain/curation';
import { clamp } from 'es-toolkit';
import { call, session } from '../../client/session.svelte';
import { attempt } from '../../client/toasts.svelte';

/** A run through some suspects, in the order in which they were listed. */
export class Round {
  suspects = $state.raw<SuspectView[]>([]);
  /** Past the last suspect, the round is over. */
  at = $state(0);
  private readonly done: number[] = [];
  private isBusy = false;

  constructor(suspects: SuspectView[], at: number) {
    [this.suspects, this.at] = [suspects, at];
  }

  get current(): SuspectView | undefined {
    return this.suspects[this.at];
  }

  move(by: number): void {
    this.at = clamp(this.at + by, 0, this.suspects.length);
  }

  /** A new verdict takes the place of an earlier one, whose change is taken back first. */
  decide(verdict: Verdict, value?: Judged, reason?: string) {
    const [at, { subject, given, review }] = [this.at, this.current!];
    return this.step(async () => {
      if (review) await this.takeBack(at);
      await call('suspects.review', { subject, given, verdict, value, reason });
      this.mark(at, { verdict, value, by: session.overview.me.name });
      this.done.push(at);
      this.at = at + 1;
    });
  }

  /** The review on screen or, without one, the last that was made. */
  undo() {
    return this.step(async () => {
      const isReviewed = (at: number) => this.suspects[at]?.review;
      const at = [...this.done, this.at].filter(isReviewed).pop();
      if (at === undefined) return;
      await this.takeBack(at);
      this.at = at;
    });
  }

  private async takeBack(at: number) {
    await call('suspects.undo', { subject: this.suspects[at].subject });
    this.mark(at, undefined);
  }

  private mark(at: number, review: SuspectView['review']) {
    this.suspects = this.suspects.map((each, place) => (place === at ? { ...each, review } : each));
  }

  private async step(work: () => Promise<void>) {
    if (this.isBusy) return;
    this.isBusy = true;
    await attempt(work());
    this.isBusy = false;
  }
}
