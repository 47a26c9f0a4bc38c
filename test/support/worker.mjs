// The worker's entry for tests that run from source. Give its path to `new WorkerPool`.
import { register } from 'tsx/esm/api';

register();
await import('../../electron/core/jobs/worker.ts');
