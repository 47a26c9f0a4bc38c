/** The essay after the one on the desk, fetched early so that Enter shows it without a wait. */
import type { Reading } from '#shared/api/annotate';
import type { Caller } from '#shared/api/protocol';
import { debounce } from 'es-toolkit';
import { call } from '../../client/session.svelte';

/** Time for the labeller to learn from the essay just submitted. */
const PAUSE_MS = 2000;

export class LookAhead {
  private wanted?: { after: string; reading?: Reading };

  constructor(private readonly caller: Caller) {}

  private readonly fetchSoon = debounce(async () => {
    const { wanted, caller } = this;
    if (!wanted) return;
    // Without it, the next essay merely takes a moment longer.
    wanted.reading = await call('annotate.ahead', { after: wanted.after }, caller).catch(
      () => undefined,
    );
  }, PAUSE_MS);

  follow(essay: string | undefined): void {
    this.wanted = essay ? { after: essay } : undefined;
    this.fetchSoon();
  }

  /** A reader who has begun to judge may be done at any moment. */
  hurry = (): void => this.fetchSoon.flush();

  get reading(): Reading | undefined {
    return this.wanted?.reading;
  }
}
