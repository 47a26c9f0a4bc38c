import type { ImportChoices, ImportPreview } from '#shared/api/importing';
import type { InputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { call } from '../../client/session.svelte';

type Files = InputOf<'essays.import'>['files'];

/** An import that is being looked over. The core holds its files; this holds the user's choices. */
export class Draft {
  preview = $state.raw<ImportPreview>();
  choices = $state.raw<ImportChoices>({});
  error = $state<string>();
  /** How many changes the preview does not show yet. */
  pending = $state(0);
  private last: Promise<unknown> = Promise.resolve();

  /** One call at a time, since each builds on the preview before it. */
  private queue<T>(work: () => Promise<T>): Promise<T | undefined> {
    this.pending++;
    const done = this.last.then(async () => {
      try {
        this.error = undefined;
        return await work();
      } catch (error) {
        const isCancel = error instanceof UserError && error.code === 'cancelled';
        if (!isCancel) this.error = (error as Error).message;
      } finally {
        this.pending--;
      }
    });
    this.last = done;
    return done;
  }

  private async refresh(choices: ImportChoices, files?: Files): Promise<void> {
    try {
      this.preview = await call('import.preview', {
        draft: this.preview?.draft,
        files,
        ...choices,
      });
      this.choices = choices;
    } catch (error) {
      // The controls go back to the choices that the preview was made with.
      this.choices = { ...this.choices };
      throw error;
    }
  }

  add(reading: Promise<Files>): void {
    void this.queue(async () => {
      const files = await reading;
      if (files.length) await this.refresh(this.choices, files);
    });
  }

  choose(change: (choices: ImportChoices) => ImportChoices): void {
    void this.queue(() => this.refresh({ ...this.choices, ...change(this.choices) }));
  }

  /** `shown` is how many problems the user has agreed to go on without. */
  commit(shown: number) {
    return this.queue(async () => {
      const { draft, problems } = this.preview!;
      const summary = await call('import.commit', {
        draft,
        skipUnreadable: problems.length <= shown,
      });
      [this.preview, this.choices] = [undefined, {}];
      return summary;
    });
  }

  discard(): void {
    void this.queue(async () => {
      const draft = this.preview?.draft;
      [this.preview, this.choices] = [undefined, {}];
      if (draft) await call('import.discard', { draft });
    });
  }
}
