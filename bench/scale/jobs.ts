import type { startServer } from '../../test/support/built';
import { LEAD } from '../support/largeProject';

export type Server = Awaited<ReturnType<typeof startServer>>;

export async function cancelJobs(server: Server): Promise<void> {
  for (const { id } of await server.call(LEAD, 'jobs.list'))
    await server.call(LEAD, 'jobs.cancel', { id });
}

export function unlessCancelled(error: { code?: string }): void {
  if (error.code !== 'cancelled') throw error;
}
