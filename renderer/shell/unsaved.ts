import { listOf } from '#shared/domain/words';
import { toasts } from '../client/toasts.svelte';

/** Forms with changes that leaving the screen would lose. */
class Unsaved {
  private readonly titles: string[] = [];

  /** Holds the screen until the returned function is called. */
  hold(title: string): () => void {
    this.titles.push(title);
    return () => void this.titles.splice(this.titles.indexOf(title), 1);
  }

  /** Whether the screen may be left. If not, it tells the user why. */
  allowsLeaving(): boolean {
    if (this.titles.length)
      toasts.show(
        `Save or discard your changes to ${listOf(this.titles.map((title) => `“${title}”`))} first.`,
        true,
      );
    return !this.titles.length;
  }
}

export const unsaved = new Unsaved();
