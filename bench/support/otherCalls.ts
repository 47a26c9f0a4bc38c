/** How long a server keeps others waiting, asked from a thread that large replies do not hold up. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const ASKER = `
  const { parentPort, workerData: { origin, headers } } = require('node:worker_threads');
  const body = JSON.stringify({ method: 'sharing.choices' });
  let [longest, wanted] = [0, false];
  parentPort.on('message', () => (wanted = true));
  (async () => {
    for (;;) {
      const [start, isLast] = [performance.now(), wanted];
      await (await fetch(origin + '/api/call', { method: 'POST', headers, body })).text();
      longest = Math.max(longest, performance.now() - start);
      if (isLast) {
        parentPort.postMessage(longest);
        [longest, wanted] = [0, false];
      }
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  })();`;

export async function watchOtherCalls({ origin, headers }: { origin: string; headers: object }) {
  const worker = new Worker(ASKER, { eval: true, workerData: { origin, headers }, execArgv: [] });
  /** In milliseconds, since this was last asked. */
  async function longestWait(): Promise<number> {
    worker.postMessage('now');
    return (await once(worker, 'message'))[0];
  }
  await longestWait();
  return { longestWait, stop: () => worker.terminate() };
}
