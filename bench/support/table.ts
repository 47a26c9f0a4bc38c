/** The first row is the heading. */
export function printTable(title: string, rows: (string | number)[][]): void {
  const lines = [rows[0], rows[0].map(() => '---'), ...rows.slice(1)];
  console.log(`${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}
