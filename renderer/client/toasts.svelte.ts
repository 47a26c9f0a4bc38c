import { UserError } from '#shared/domain/errors';

const LEAST_MS = 4000;
const MS_PER_LETTER = 70;

class Toasts {
  current = $state.raw<{ text: string; isError: boolean }>();

  /** News goes away by itself; an error stays until it is dismissed or replaced. */
  show(text: string, isError = false): void {
    const toast = (this.current = { text, isError });
    const readingTime = Math.max(LEAST_MS, text.length * MS_PER_LETTER);
    if (!isError) setTimeout(() => this.current === toast && this.dismiss(), readingTime);
  }

  dismiss = () => (this.current = undefined);
}

export const toasts = new Toasts();

/** Does what the user asked for, says so if `done` is given, and shows the reason if it fails. */
export async function attempt<T>(
  work: Promise<T>,
  done?: string,
): Promise<{ value: T } | undefined> {
  try {
    const value = await work;
    if (done) toasts.show(done);
    else if (toasts.current?.isError) toasts.dismiss();
    return { value };
  } catch (error) {
    const isCancel = error instanceof UserError && error.code === 'cancelled';
    toasts.show((error as Error).message, !isCancel);
    return undefined;
  }
}
