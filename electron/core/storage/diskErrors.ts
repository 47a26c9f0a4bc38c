import { UserError } from '#shared/domain/errors';

const NO_ROOM = 'The disk is full. Make some room and try again.';
const NO_ACCESS =
  'Halfpoint is not allowed to use it. Change its permissions or use another place.';
const CAUSES: Record<string, string> = {
  ENOSPC: NO_ROOM,
  EDQUOT: NO_ROOM,
  EFBIG: NO_ROOM,
  EROFS: 'The disk is read-only. Copy the project to one that can be written to.',
  EACCES: NO_ACCESS,
  EPERM: NO_ACCESS,
  ENOENT: 'It is not there. Check the name, and that its disk is connected.',
  ENOTDIR: 'Part of that path is a file, not a folder.',
  EEXIST: 'A file of that name is in the way.',
  EISDIR: 'It is a folder, not a file.',
  EIO: 'The disk reported a fault.',
};

export const errorCode = (error: unknown): string | undefined =>
  (error as NodeJS.ErrnoException | undefined)?.code;

/** Runs file work, and words its failure: `attempt` completes “Could not …”. */
export async function onDisk<T>(attempt: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const cause = CAUSES[errorCode(error) ?? ''];
    throw cause ? new UserError(`Could not ${attempt}. ${cause}`, 'storage') : error;
  }
}
