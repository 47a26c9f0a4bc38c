import type { InputOf, MethodName, OutputOf } from '#shared/api/table';
import { untrack } from 'svelte';
import { call, session } from './session.svelte';

/**
 * A method's reply, asked for again when the input or the project changes. The last value stays
 * while the next one loads. Make it while a component is set up; an undefined input asks nothing.
 */
export class Query<Name extends MethodName> {
  value = $state.raw<OutputOf<Name>>();
  error = $state.raw<Error>();
  loading = $state(false);
  private next?: InputOf<Name>;

  constructor(
    private readonly method: Name,
    input: () => InputOf<Name> | undefined,
  ) {
    $effect(() => {
      void session.changes;
      this.next = $state.snapshot(input()) as InputOf<Name> | undefined;
      untrack(() => void this.load());
      return () => (this.next = undefined);
    });
  }

  /** One call at a time, so that a burst of changes costs two calls and replies stay in order. */
  private async load(): Promise<void> {
    if (this.loading) return;
    this.loading = true;
    while (this.next) {
      const input = this.next;
      this.next = undefined;
      try {
        [this.value, this.error] = [await call(this.method, input), undefined];
      } catch (error) {
        [this.value, this.error] = [undefined, error as Error];
      }
    }
    this.loading = false;
  }
}
