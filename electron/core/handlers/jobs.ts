import type { jobMethods } from '#shared/api/jobs';
import type { Handlers } from '../context';

export const jobHandlers: Handlers<typeof jobMethods> = {
  'jobs.list': ({ workspace }) => workspace.jobs.list(),
  'jobs.cancel': ({ workspace }, { id }) => workspace.jobs.cancel(id),
};
