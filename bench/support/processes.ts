/** Whole processes against each other: the built command line, and the Python baselines. */
import { median, range } from 'es-toolkit';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { halfpoint, jsonLines } from '../../test/support/built';
import { DATA } from '../../test/support/data';

/** It needs scikit-learn and Biopython. */
const PYTHON = process.env.HALFPOINT_PYTHON ?? 'python3';
const BASELINES = resolve(DATA, '../peers/scoring.py');

const home = mkdtempSync(join(tmpdir(), 'halfpoint-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
let made = 0;

/** A path that does not exist yet, and is removed at the end. */
export const scratch = (): string => join(home, String(made++));

export function recordsFile(records: object[]): string {
  const path = `${scratch()}.jsonl`;
  writeFileSync(path, jsonLines(records));
  return path;
}

function timed(run: () => { status: number | null; stdout: string; stderr: string }) {
  const started = performance.now();
  const { status, stdout, stderr } = run();
  if (status !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - started) / 1000, stdout };
}

export const command = (...args: string[]) => timed(() => halfpoint(...args));

/** A new project of these records, on ELLIPSE's scale unless another is given. */
export function projectOf(records: object[], scale = '1:5:0.5'): string {
  const project = scratch();
  command('import', project, recordsFile(records), '--scale', scale);
  return project;
}

export const hasBaselines = (): boolean =>
  existsSync(BASELINES) && spawnSync(PYTHON, ['-c', 'import sklearn, Bio']).status === 0;

export const baseline = (...args: string[]) =>
  timed(() => spawnSync(PYTHON, [BASELINES, ...args], { encoding: 'utf8' }));

/** Runs the contenders in turn, so that a busy moment hits them alike. Gives median seconds. */
export function race(contenders: (() => ReturnType<typeof timed>)[], rounds = 3) {
  const results = range(rounds).map(() => contenders.map((run) => run()));
  return contenders.map((_, at) => ({
    seconds: median(results.map((round) => round[at].seconds)),
    stdout: results[0][at].stdout,
  }));
}
