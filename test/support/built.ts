/** The built program, as users run it. `npm test` builds it first. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

export const ROOT = resolve(import.meta.dirname, '../..');
export const CLI = resolve(ROOT, 'out/node/cli.cjs');
export const WORKER = resolve(ROOT, 'out/node/worker.cjs');

export const jsonLines = (records: object[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Made-up essays `e1`, `e2`… of three paragraphs and five sentences. */
export const madeUpEssays = (size: number, extra: (index: number) => object = () => ({})) =>
  Array.from({ length: size }, (_, index) => ({
    id: `e${index + 1}`,
    text: `I think that plan ${index + 1} is wise.\n\nFirstly, it saves time. For example, my bus is late. However, it costs money.\n\nIn conclusion, we gain from it.`,
    ...extra(index),
  }));

export function halfpoint(...args: string[]) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });
}

/** Starts `serve` with its projects and settings under `home`. */
export async function startServer(home: string, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, 'serve', ...args], {
    env: { ...process.env, HALFPOINT_HOME: home },
  });
  const exited = once(child, 'exit');
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async (): Promise<string> =>
    (await lines.next()).value ??
    exited.then(() => Promise.reject(new Error(`serve ended: ${errors}`)));
  const address = await nextLine();
  const { origin, hash } = new URL(address);
  const headers = { authorization: `Bearer ${hash.slice(1)}` };
  async function call(
    person: string | undefined,
    method: string,
    input: object = {},
  ): Promise<any> {
    const body = JSON.stringify({ method, input, person });
    const reply: any = await (
      await fetch(`${origin}/api/call`, { method: 'POST', headers, body })
    ).json();
    if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error);
    return reply.value;
  }
  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    await exited;
  }
  return { address, origin, headers, pid: child.pid!, call, nextLine, stop };
}
