/**
 * Saves go out one at a time and in order, and stay here until the core has them on disk. One whose
 * reply was lost goes again, and then changes nothing.
 */
import type { Caller } from '#shared/api/protocol';
import type { InputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { isEqual } from 'es-toolkit';
import { call } from '../../client/session.svelte';
import { toasts } from '../../client/toasts.svelte';
import { keep, page, takeOver } from './keptLetters';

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
  private posted = 0;
  private sending?: Promise<void>;
  private restoring?: Promise<void>;
  private retry?: ReturnType<typeof setTimeout>;

  post(letter: Letter): void {
    // One that is taken over from another page keeps its number.
    letter.input.serial ??= { page, number: ++this.posted };
    this.letters.push(letter);
    this.record(letter.caller);
    if (!this.problem) void this.send();
  }

  /** Sends what this person's earlier pages could not. */
  restore(caller: Caller): void {
    const onRefused = (message: string) =>
      toasts.show(`Work from before this page opened could not be saved. ${message}`, true);
    this.restoring = takeOver(caller, (saves) => {
      for (const input of saves) this.post({ input, caller, onRefused });
    });
  }

  private record(caller: Caller): void {
    this.size = this.letters.length;
    const theirs = this.letters.filter((letter) => isEqual(letter.caller, caller));
    keep(
      caller,
      theirs.map(({ input }) => input),
    );
  }

  /** Resolves once all is stored, and throws if that cannot be done now. */
  async emptied(): Promise<void> {
    await this.restoring;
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
        if (code === 'storage' || code === 'offline' || code === 'uninvited') {
          this.problem = message;
          clearTimeout(this.retry);
          this.retry = setTimeout(() => this.send(), RETRY_MS);
          return;
        }
        onRefused(message);
      }
      this.letters.shift();
      this.record(caller);
      this.problem = undefined;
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
