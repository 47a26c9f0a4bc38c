/** Saves go out one at a time and in order, and stay here until the core has them on disk. */
import type { Caller } from '#shared/api/protocol';
import type { InputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { call } from '../../client/session.svelte';

const RETRY_MS = 2000;

interface Letter {
  input: InputOf<'annotate.save'>;
  caller: Caller;
  /** Called if the core will never take it. */
  onRefused(message: string): void;
}

class Outbox {
  /** Letters not yet stored. */
  size = $state(0);
  /** Why they cannot be stored for now. */
  problem = $state<string>();
  private readonly letters: Letter[] = [];
  private sending?: Promise<void>;

  post(letter: Letter): void {
    this.size = this.letters.push(letter);
    void this.send();
  }

  /** Resolves once all is stored, and throws if that cannot be done now. */
  async emptied(): Promise<void> {
    await this.send();
    if (this.size)
      throw new UserError(`Your latest work is not saved yet. ${this.problem}`, 'storage');
  }

  private send(): Promise<void> {
    return (this.sending ??= this.sendAll().finally(() => {
      this.sending = undefined;
      if (this.size && !this.problem) return this.send();
    }));
  }

  private async sendAll(): Promise<void> {
    while (this.letters.length) {
      const { input, caller, onRefused } = this.letters[0];
      try {
        await call('annotate.save', input, caller);
      } catch (error) {
        const { code, message } = error as UserError;
        if (code === 'storage' || code === 'offline') {
          this.problem = message;
          setTimeout(() => this.send(), RETRY_MS);
          return;
        }
        onRefused(message);
      }
      this.letters.shift();
      [this.size, this.problem] = [this.letters.length, undefined];
    }
  }
}

export const outbox = new Outbox();

addEventListener('beforeunload', (event) => {
  if (!outbox.size) return;
  event.preventDefault();
  // Electron waits for this older signal.
  event.returnValue = false;
});
