/** Kills a busy Halfpoint again and again, and checks after each that nothing acknowledged is gone. */
import { seededRandom } from '#shared/math/random';
import { delay } from 'es-toolkit';
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { jsonLines, madeUpEssays, startServer } from './built';

export const ACTIVITIES = ['scoring', 'import', 'merge', 'training'] as const;
const BATCH = 20;

type Server = Awaited<ReturnType<typeof startServer>>;

const batchFile = (batch: number, extra: (index: number) => object = () => ({})) => ({
  name: 'essays.jsonl',
  bytes: Buffer.from(
    jsonLines(madeUpEssays(BATCH, (index) => ({ id: `${batch}/${index}`, ...extra(index) }))),
  ).toString('base64'),
});

export async function killRepeatedly(home: string, kills: number, seed: number) {
  const random = seededRandom(seed);
  const folder = join(home, 'projects', 'Kills');
  let server: Server = await startServer(home);
  const laptop = await startServer(join(home, 'laptop'));
  const lead = (method: string, input?: object) => server.call('Lead', method, input);

  try {
    await server.call(undefined, 'projects.create', { name: 'Kills', lead: 'Lead' });
    await lead('essays.import', {
      files: [
        batchFile(0),
        batchFile(1, (index) => ({ scores: { organization: { final: 1 + (index % 4) } } })),
      ],
    });
    await lead('team.assign', { readers: ['Ana', 'Ben'], reads: 2 });
    const { file: packet } = await lead('packets.save', { readers: ['Ben'] });
    await laptop.call(undefined, 'packets.open', {
      file: { name: packet.name, bytes: packet.base64 },
    });
    const essays: string[] = (await lead('essays.list')).rows.map(({ key }) => key);
    const trait = (await lead('project.overview')).traits[0].key;

    // Each piece of work carries a rising number: the last acknowledged, and the last begun.
    const acknowledged = { scoring: 0, import: 1, merge: 0, training: 0 };
    const begun = { ...acknowledged };
    const save = (on: Server, reader: string, essay: string, turn: number) =>
      on.call(reader, 'annotate.save', {
        essay,
        change: { scores: { [trait]: 1 + (turn % 7) / 2 }, note: String(turn), submitted: true },
      });
    const noteOf = async (reader: string, essay: string) =>
      Number((await server.call(reader, 'annotate.open', { essay })).reading.work.note ?? 0);

    const work = {
      scoring: (turn: number) => save(server, 'Ana', essays[0], turn),
      import: (turn: number) => lead('essays.import', { files: [batchFile(turn)] }),
      async merge(turn: number) {
        for (const essay of essays.slice(1, 3)) await save(laptop, 'Ben', essay, turn);
        const { name, base64 } = await laptop.call('Ben', 'packets.return');
        await lead('packets.merge', { files: [{ name, bytes: base64 }] });
      },
      training: (turn: number) => lead('models.train', { system: 'Rlsa', seed: turn }),
    };
    const found = {
      scoring: () => noteOf('Ana', essays[0]),
      import: async () => (await lead('project.overview')).counts.essays / BATCH - 1,
      async merge() {
        const [first, second] = [await noteOf('Ben', essays[1]), await noteOf('Ben', essays[2])];
        assert.equal(first, second, 'half a merge');
        return first;
      },
      async training() {
        const runs = await lead('runs.list', {});
        if (runs.length) await lead('models.save', {});
        return Math.max(0, ...runs.map(({ seed }) => seed));
      },
    };

    for (let kill = 0; kill < kills; kill++) {
      const activity = ACTIVITIES[kill % ACTIVITIES.length];
      const step = async () => {
        await work[activity](++begun[activity]);
        acknowledged[activity] = begun[activity];
      };
      // One whole step says how long a step takes here, so that the kill can fall anywhere in one.
      const started = performance.now();
      await step();
      const running = (async () => {
        for (;;) await step();
      })().catch((error) => error);
      await delay(random() * Math.min(performance.now() - started, 400));
      await server.stop('SIGKILL');
      assert.equal((await running).code, undefined, 'work failed before the kill');

      server = await startServer(home, folder);
      for (const one of ACTIVITIES) {
        const stored = await found[one]();
        assert.ok(
          stored === acknowledged[one] || stored === begun[one],
          `After kill ${kill + 1}, ${one} is at ${stored}, not ${acknowledged[one]} or ${begun[one]}.`,
        );
        acknowledged[one] = stored;
        // The laptop was not killed, and its count goes on.
        if (one !== 'merge') begun[one] = stored;
      }
    }
    return acknowledged;
  } finally {
    await Promise.all([server.stop(), laptop.stop()]);
  }
}
