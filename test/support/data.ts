import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** Real corpora, which their licences keep out of the project. They are read in place. */
export const DATA = resolve(
  process.env.HALFPOINT_DATA ?? resolve(import.meta.dirname, '../../../shared/data'),
);

/** Whether a test that needs this file must be skipped. In CI a missing file is a failure. */
export function lacks(file: string): boolean {
  if (existsSync(resolve(DATA, file))) return false;
  if (process.env.CI) throw new Error(`${file} is required in CI but is not in ${DATA}.`);
  console.warn(`Skipping the tests that need ${file}, which is not in ${DATA}.`);
  return true;
}

export function readRecords(file: string): any[] {
  const lines = readFileSync(resolve(DATA, file), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** The first essays of ELLIPSE (Crossley et al. 2023), each with its line's index modulo 5 as fold. */
export const ellipse = (size = 1003) =>
  readRecords('ellipse-train.jsonl')
    .slice(0, size)
    .map((record, index) => ({ ...record, fold: index % 5 }));
