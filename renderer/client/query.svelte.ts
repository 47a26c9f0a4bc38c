import type { InputOf, MethodName, OutputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { delay, isEqual } from 'es-toolkit';
import { untrack } from 'svelte';
import { call, session } from './session.svelte';

/** While a team keeps changing the project, a view rests this many times as long as it took. */
const REST_FACTOR = 4;
const MAX_REST_MS = 10_000;

/**
 * A method's reply, asked for again when the input or the project changes. The last value stays
 * while the next one loads. Make it while a component is set up; an undefined input asks nothing.
 */
export class Query<Name extends MethodName> {
  value = $state.raw<OutputOf<Name>>();
  error = $state.raw<Error>();
  loading = $state(false);
  private next?: InputOf<Name>;
  private last?: { input: InputOf<Name>; restsUntil: number };
  private isRunning = false;
  private wake?: () => void;

  constructor(
    private readonly method: Name,
    input: () => InputOf<Name> | undefined,
  ) {
    $effect(() => {
      void session.changes;
      this.next = $state.snapshot(input()) as InputOf<Name> | undefined;
      this.wake?.();
      untrack(() => void this.load());
      return () => (this.next = undefined);
    });
  }

  private restLeft(): number {
    const isRepeat = session.isPaced && this.last && isEqual(this.next, this.last.input);
    return isRepeat ? this.last!.restsUntil - performance.now() : 0;
  }

  /** One call at a time, so that a burst of changes costs two calls and replies stay in order. */
  private async load(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    while (this.next) {
      const rest = this.restLeft();
      if (rest > 0)
        await Promise.race([delay(rest), new Promise<void>((wake) => (this.wake = wake))]);
      else await this.ask(this.next);
    }
    this.isRunning = false;
  }

  private async ask(input: InputOf<Name>): Promise<void> {
    const start = performance.now();
    // Following a team's work is no news to the user, so screens do not show it as loading.
    this.loading = !(session.isPaced && isEqual(input, this.last?.input));
    this.next = undefined;
    try {
      [this.value, this.error] = [await call(this.method, input), undefined];
      const end = performance.now();
      this.last = { input, restsUntil: end + Math.min(REST_FACTOR * (end - start), MAX_REST_MS) };
    } catch (error) {
      const isOffline = error instanceof UserError && error.code === 'offline';
      // Through a lost connection a screen keeps what it shows, if that is what is asked for.
      if (!isOffline || !isEqual(input, this.last?.input))
        [this.value, this.error, this.last] = [undefined, error as Error, undefined];
    }
    this.loading = false;
  }
}
