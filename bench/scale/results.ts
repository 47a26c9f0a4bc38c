/** Tables with a row for each thing timed and a column for each size of project. */
import { sortBy } from 'es-toolkit';
import { duration, printTable } from '../support/report';

export const SIZES = (process.env.HALFPOINT_SIZES ?? '1000,20000').split(',').map(Number);
const headings = SIZES.map((size) => `${size.toLocaleString('en-US')} essays`);

/** What takes longer is stopped. */
export const GIVE_UP_MS = 180_000;
export const GIVEN_UP = `over ${GIVE_UP_MS / 60_000} minutes`;

export class Results {
  private readonly rows = new Map<string, Record<number, { text: string; ms: number }>>();

  constructor(private readonly title: string) {}

  note(size: number, row: string, text: string, ms = Infinity): void {
    this.rows.set(row, { ...this.rows.get(row), [size]: { text, ms } });
  }

  time = (size: number, row: string, ms: number) => this.note(size, row, duration(ms), ms);

  /** With `quickMs`, the slowest come first, and those always quicker share one row. */
  print(quickMs?: number): void {
    if (!this.rows.size) return;
    const rows = [...this.rows].map(([name, cells]) => ({
      name,
      cells: SIZES.map((size) => cells[size] ?? { text: '', ms: 0 }),
      slowest: Math.max(...Object.values(cells).map(({ ms }) => ms)),
    }));
    const quick = rows.filter(({ slowest }) => slowest < (quickMs ?? 0));
    const slow = rows.filter((row) => !quick.includes(row));
    const atMost = SIZES.map((_, at) => Math.max(...quick.map(({ cells }) => cells[at].ms)));
    printTable('', [
      [this.title, ...headings],
      ...(quickMs ? sortBy(slow, [({ slowest }) => -slowest]) : slow).map(({ name, cells }) => [
        name,
        ...cells.map(({ text }) => text),
      ]),
      ...(quick.length ? [[`The other ${quick.length}, at most`, ...atMost.map(duration)]] : []),
    ]);
  }
}

/** So that a new method, command or screen cannot be left out unnoticed. */
export function requireAllTimed(all: string[], timed: Iterable<string>): void {
  const done = new Set(timed);
  const missing = all.filter((name) => !done.has(name));
  if (!missing.length) return;
  console.error(`Not timed: ${missing.join(', ')}.`);
  process.exitCode = 1;
}
