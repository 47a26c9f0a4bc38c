/** Results go to standard output, progress and notes to standard error. */

/** Users' text must not steer the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

export const print = (text: string): void => void process.stdout.write(`${printable(text)}\n`);

export const note = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

export const printJson = (value: unknown): void =>
  void process.stdout.write(`${JSON.stringify(value)}\n`);

export const printJsonLines = (values: readonly unknown[]): void =>
  void process.stdout.write(values.map((value) => `${JSON.stringify(value)}\n`).join(''));

/** The first row is the heading. The first column is set left and the others right. */
export function printTable(rows: readonly (readonly (string | number)[])[]): void {
  const cells = rows.map((row) => row.map(String));
  const widths = cells[0].map((_, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  );
  const line = (row: string[]) =>
    row.map((cell, at) => (at ? cell.padStart(widths[at]) : cell.padEnd(widths[at]))).join('  ');
  print(cells.map((row) => line(row).trimEnd()).join('\n'));
}
