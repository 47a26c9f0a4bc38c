/** What travels between a window and the core, whether by IPC or by HTTP. */
import { z } from 'zod';
import type { ErrorCode } from '../domain/errors';
import type { JobView } from './jobs';

export const callSchema = z.object({
  method: z.string(),
  input: z.unknown().optional(),
  /** Who is calling, by key or name. */
  person: z.string().optional(),
  /** The project that the caller has on screen, so that a late call cannot land in another. */
  project: z.string().optional(),
});

export type Call = z.infer<typeof callSchema>;
export type Caller = Pick<Call, 'person' | 'project'>;

export type Reply = { value: unknown } | { error: { message: string; code: ErrorCode } };

export type MenuCommand =
  | { name: 'new' | 'open' | 'sample' | 'backups' | 'close' | 'import' | 'keys' | 'undo' | 'redo' }
  | { name: 'recent'; folder: string }
  | { name: 'packet'; file: { name: string; bytes: Uint8Array } };

/** Sent unasked. It never holds project data: the window asks again for what it may see. */
export type Notice =
  | { type: 'changed' }
  | { type: 'project' }
  | { type: 'jobs'; jobs: JobView[] }
  | { type: 'menu'; command: MenuCommand };

export interface Transport {
  call(call: Call): Promise<Reply>;
  listen(listener: (notice: Notice) => void): void;
}
