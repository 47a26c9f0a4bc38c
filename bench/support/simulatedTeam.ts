/** People at their pages: they key, save in order, retry, and ask again when told of a change. */
import { rangeKey } from '#shared/domain/marks';
import type { Random } from '#shared/math/random';
import { delay, range } from 'es-toolkit';
import { guestOf } from '../../test/support/guest';

/** An essay takes five keys, each about a second after the last: far quicker than anyone reads. */
const KEY_MS = 1000;
const LABELS = 3;
const RETRY_MS = 250;
const RETRIES = 200;
const REST_FACTOR = 4;

export interface Tally {
  /** From the key to the acknowledgement, waiting and retries included. */
  saveMs: number[];
  openMs: number[];
  refetches: number;
  retries: number;
  refusals: string[];
  acknowledged: { reader: string; essay: string; change: any }[];
}

/** A page that talks to the first server and, as a proxy would have it, to the next if that is down. */
export function pageOf(link: string, urls: string[], tally: Tally, isOver: AbortSignal) {
  const servers = urls.map((url) => guestOf(link, { url }));

  async function call(method: string, input: object = {}) {
    for (const attempt of range(RETRIES)) {
      for (const server of servers) {
        const reply = await server.post(JSON.stringify({ method, input })).catch(() => undefined);
        if (reply?.error) throw new Error(`${method}: ${reply.error.message}`);
        if (reply) return reply.value;
        tally.retries++;
      }
      await delay(Math.min(attempt + 1, 4) * RETRY_MS);
    }
    throw new Error('No server came back.');
  }

  /** Keeps these views fresh, at the pace of the app's own queries. */
  async function follow(views: string[]) {
    const stale = new Set<string>();
    const running = new Set<string>();
    async function refresh(view: string) {
      stale.add(view);
      if (running.has(view)) return;
      running.add(view);
      while (stale.delete(view) && !isOver.aborted) {
        const start = performance.now();
        await call(view);
        tally.refetches++;
        await delay(Math.min(REST_FACTOR * (performance.now() - start), 10_000));
      }
      running.delete(view);
    }
    const onNotice = ({ type }: any) => type !== 'pulse' && views.forEach(refresh);
    for (let turn = 0; turn < RETRIES && !isOver.aborted; turn++) {
      const stream = await servers[turn % servers.length].listen(onNotice).catch(() => undefined);
      await stream?.ended;
      await delay(1000 * (1 + Math.random()));
    }
  }

  return { call, follow, close: () => servers.forEach((server) => server.close()) };
}

export async function read(
  page: ReturnType<typeof pageOf>,
  { tally, isOver, random }: { tally: Tally; isOver: AbortSignal; random: Random },
) {
  const { me, traits, schemes } = await page.call('project.overview');
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  while (!isOver.aborted) {
    const opening = performance.now();
    const { reading } = await page.call('annotate.open', { next: true });
    tally.openMs.push(performance.now() - opening);
    if (!reading) return;
    const essay = reading.key;
    const label = (unit: any) => ({
      labels: { sentence: { [rangeKey(unit)]: pick<any>(schemes.sentence.labels).id } },
    });
    const changes = [
      ...reading.layout.flat().slice(0, LABELS).map(label),
      { scores: { [traits[0].key]: pick([2, 2.5, 2.5, 3, 3, 3.5]) } },
      { submitted: true },
    ];
    let outbox: Promise<unknown> = Promise.resolve();
    for (const [index, change] of changes.entries()) {
      await delay(KEY_MS * (0.5 + random()));
      if (isOver.aborted) break;
      const keyed = performance.now();
      const input = {
        essay,
        change,
        activeMs: index * KEY_MS,
        cursor: { kind: 'sentence', index },
      };
      outbox = outbox
        .then(() => page.call('annotate.save', input))
        .then(
          () => {
            tally.saveMs.push(performance.now() - keyed);
            tally.acknowledged.push({ reader: me.key, essay, change });
          },
          (error) => tally.refusals.push(error.message),
        );
    }
    await outbox;
  }
}
