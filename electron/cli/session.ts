/** What a command needs of the core. It is loaded when the command runs: see `core` in load.ts. */
import { OWNER } from '#core/context';
import { dispatch } from '#core/dispatch';
import { installedHost } from '#core/install';
import type { TaskName } from '#core/jobs/tasks';
import { isDatabase, openPlace } from '#core/place';
import { createFolder, isProjectFolder } from '#core/projectFolder';
import { onDisk } from '#core/storage/diskErrors';
import { writeDurably } from '#core/storage/durableFile';
import { Workspace } from '#core/workspace';
import type { FileReply } from '#shared/api/fields';
import type { Notice } from '#shared/api/protocol';
import type { InputOf, MethodName, OutputOf } from '#shared/api/table';
import { newProject } from '#shared/domain/defaults';
import { percent } from '#shared/domain/words';
import { stat, writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';

export const isProject = (place: string): boolean => isDatabase(place) || isProjectFolder(place);

/** Calls a method as the project's owner. */
export type Call = <Name extends MethodName>(
  name: Name,
  input: InputOf<Name>,
) => Promise<OutputOf<Name>>;

function showProgress(notice: Notice): void {
  if (notice.type !== 'jobs' || !process.stderr.isTTY) return;
  const [job] = notice.jobs;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  if (job) process.stderr.write(`${job.title} ${percent(job.share)}`);
}

/** For methods that need no project. */
export async function withCore<T>(
  work: (call: Call, workspace: Workspace) => Promise<T>,
): Promise<T> {
  const workspace = new Workspace({
    ...installedHost(),
    settingsFolder: undefined,
    staysOpen: false,
  });
  workspace.listeners.add(showProgress);
  try {
    return await work((name, input) => dispatch(workspace, OWNER, name, input), workspace);
  } finally {
    await workspace.close();
  }
}

/** A thread for `task` starts while the project opens. */
export const withProject = <T>(
  path: string,
  work: (call: Call) => Promise<T>,
  task?: TaskName,
): Promise<T> =>
  withCore(async (call, workspace) => {
    if (task) workspace.pool.warm(task);
    await workspace.use(await openPlace(path));
    return work(call);
  });

/** Creates the project if need be, and takes it away again if the work fails. */
export function withNewOrOldProject<T>(path: string, work: (call: Call) => Promise<T>): Promise<T> {
  const folder = resolve(path);
  if (isProject(path)) return withProject(path, work);
  return withCore(async (call, workspace) => {
    const { project, discard } = await createFolder(
      folder,
      OWNER,
      newProject(basename(folder), Date.now()),
    );
    await workspace.use(project);
    return work(call).catch(async (error) => {
      await discard();
      throw error;
    });
  });
}

export { readFiles } from '#core/files/readPaths';

/** To the path if there is one, or else to standard output. */
export async function deliver(file: FileReply, path?: string): Promise<void> {
  const content = 'text' in file ? file.text : Buffer.from(file.base64, 'base64');
  if (!path) return void process.stdout.write(content);
  // A pipe or a device must be written to, not replaced.
  const present = await stat(path).catch(() => undefined);
  if (present && !present.isFile()) await onDisk(`save ${path}`, () => writeFile(path, content));
  else await writeDurably(resolve(path), content);
}
