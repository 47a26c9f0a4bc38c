/** What travels between a window and the core, whether by IPC or by HTTP. */
import { z } from 'zod';
import type { ErrorCode } from '../domain/errors';
import type { JobView } from './jobs';

export const callSchema = z.object({
  method: z.string(),
  input: z.unknown().optional(),
  /** Who is calling, by key or name. From another machine it counts for nothing: the link says. */
  person: z.string().optional(),
  /** The project that the caller has on screen, so that a late call cannot land in another. */
  project: z.string().optional(),
});

export type Call = z.infer<typeof callSchema>;
export type Caller = Pick<Call, 'person' | 'project'>;

export type Reply = { value: unknown } | { error: { message: string; code: ErrorCode } };

export type MenuCommand =
  | {
      name:
        | 'new'
        | 'open'
        | 'sample'
        | 'join'
        | 'backups'
        | 'close'
        | 'import'
        | 'keys'
        | 'undo'
        | 'redo';
    }
  | { name: 'recent'; folder: string }
  | { name: 'packet'; file: { name: string; bytes: Uint8Array } };

/** Sent unasked. It never holds project data: the window asks again for what it may see. */
export type Notice =
  /** `isPaced`: a team is at work, so more will follow, and slow views should not follow each. */
  | { type: 'changed'; isPaced?: boolean }
  | { type: 'project' }
  /** Keeps a quiet connection open, and lets both ends tell when it is lost. */
  | { type: 'pulse' }
  /** From the page's own transport, until the next `project`. */
  | { type: 'lost'; message: string; code: ErrorCode }
  | { type: 'jobs'; jobs: JobView[] }
  | { type: 'menu'; command: MenuCommand };

export interface Transport {
  call(call: Call): Promise<Reply>;
  listen(listener: (notice: Notice) => void): void;
}
