/** A pause longer than this is a break, not reading. */
const LONGEST_PAUSE_MS = 120_000;

/** Counts the time that someone is really at an essay. */
export class ReadingClock {
  private total = 0;
  private lastSign?: number;

  restart(soFar: number): void {
    [this.total, this.lastSign] = [soFar, performance.now()];
  }

  /** Call at each sign of life. Returns the whole time so far. */
  tick = (): number => {
    const now = performance.now();
    this.total += Math.min(now - (this.lastSign ?? now), LONGEST_PAUSE_MS);
    this.lastSign = now;
    return Math.round(this.total);
  };

  pause = (): void => {
    this.tick();
    this.lastSign = undefined;
  };
}
