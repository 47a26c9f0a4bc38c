/** Prints a Markdown table whose first row is its heading. */
export function printTable(title: string, rows: (string | number)[][]): void {
  if (title) console.log(`${title}\n`);
  const lines = [rows[0], rows[0].map(() => '---'), ...rows.slice(1)];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

/** Wall time in milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const duration = (ms: number): string =>
  ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;
