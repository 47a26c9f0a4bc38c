/**
 * Opening, every screen, every method and every command, in a small and a large project.
 * HALFPOINT_ONLY picks among `window`, `methods` and `commands`.
 */
import { cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startServer } from '../test/support/built';
import { lacks } from '../test/support/data';
import { commandResults, timeCommands } from './scale/commands';
import { methodResults, timeMethods } from './scale/methods';
import { Results, SIZES } from './scale/results';
import { timeWindow, windowResults } from './scale/window';
import { makeLargeProject, READERS } from './support/largeProject';
import { scratch } from './support/processes';
import { timed } from './support/report';

const PARTS = { window: timeWindow, methods: timeMethods, commands: timeCommands };
const chosen = process.env.HALFPOINT_ONLY?.split(',') ?? Object.keys(PARTS);
/** Methods that answer sooner than this share one row. */
const QUICK_MS = 200;

const opening = new Results('Project');

function inNewHome(): string {
  const home = scratch();
  mkdirSync(home);
  return join(home, 'project');
}

const peakMemory = (pid: number) =>
  `${Math.round(Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)![1]) / 1024)} MB`;

async function timeOpening(folder: string, size: number, note: string) {
  let server!: Awaited<ReturnType<typeof startServer>>;
  const time = await timed(async () => {
    server = await startServer(dirname(folder), folder);
    await server.call(READERS[0], 'project.overview');
  });
  opening.time(size, `Starting \`serve\`, opening and the first reply${note}`, time);
  opening.note(size, `Peak memory by then${note}`, peakMemory(server.pid));
  await server.stop();
}

if (!lacks('ellipse-train.jsonl')) {
  for (const size of SIZES) {
    const folder = inNewHome();
    const judgments = await makeLargeProject(folder, size);
    opening.note(size, 'Judgments', judgments.toLocaleString('en-US'));
    rmSync(join(folder, 'cache'), { recursive: true, force: true });
    await timeOpening(folder, size, ', with `cache/` deleted');
    await timeOpening(folder, size, '');
    for (const part of chosen) {
      const copy = inNewHome();
      cpSync(folder, copy, { recursive: true });
      await PARTS[part](copy, size);
      rmSync(dirname(copy), { recursive: true });
    }
  }
  opening.print();
  windowResults.print();
  methodResults.print(QUICK_MS);
  commandResults.print();
}
