/** Every method over HTTP, each timed at its first call. */
import { METHODS } from '#shared/api/table';
import { dirname } from 'node:path';
import { startServer } from '../../test/support/built';
import { LEAD } from '../support/largeProject';
import { watchOtherCalls } from '../support/otherCalls';
import { duration } from '../support/report';
import { cancelJobs, unlessCancelled } from './jobs';
import { GIVE_UP_MS, GIVEN_UP, requireAllTimed, Results } from './results';
import { READER, STAGES, type Call } from './walk';

/** They open a dialog or a window of the desktop app. */
const DESKTOP_ONLY = ['app.chooseFolder', 'teams.join', 'teams.open', 'teams.forget'];
/** A shorter wait of another call is not shown. */
const NOTICEABLE_MS = 50;

export const methodResults = new Results('Method (longest wait of another call)');

export async function timeMethods(folder: string, size: number): Promise<void> {
  const server = await startServer(dirname(folder), folder);
  const others = await watchOtherCalls(server);
  const seen = new Set<string>();
  const callAs =
    (person: string): Call =>
    async (method, input, note) => {
      await others.longestWait();
      const start = performance.now();
      const limit = setTimeout(() => cancelJobs(server), GIVE_UP_MS);
      const reply = await server
        .call(person, method, input)
        .catch(unlessCancelled)
        .finally(() => clearTimeout(limit));
      const [ms, wait] = [performance.now() - start, await others.longestWait()];
      const row = `\`${method}\`${note ? `, ${note}` : ''}`;
      const time = ms < GIVE_UP_MS ? duration(ms) : GIVEN_UP;
      const text = wait < NOTICEABLE_MS ? time : `${time} (${duration(wait)})`;
      if (!seen.has(row)) methodResults.note(size, row, text, ms);
      seen.add(row).add(method);
      return reply;
    };
  const walk = { lead: callAs(LEAD), reader: callAs(READER), folder, size };
  try {
    await walk.lead('people.join', { name: LEAD });
    // Retraining in the background would be timed in place of the methods.
    await walk.lead('duties.set', { retrains: false });
    for (const stage of STAGES) await stage(walk);
  } finally {
    await others.stop();
    await server.stop();
  }
  requireAllTimed(Object.keys(METHODS), [...seen, ...DESKTOP_ONLY]);
}
