import { Mutex } from 'es-toolkit';

/** Runs pieces of work one at a time, in the order in which they come. */
export class Turns {
  private readonly mutex = new Mutex();

  async take<T>(work: () => Promise<T>): Promise<T> {
    await this.mutex.acquire();
    try {
      return await work();
    } finally {
      this.mutex.release();
    }
  }
}
