import { byName } from '#shared/domain/words';
import { LIMITS, tooLarge, tooManyFiles } from '#shared/formats/limits';
import { sumBy } from 'es-toolkit';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { onDisk } from '../storage/diskErrors';
import type { InputFile } from './input';

/** Hidden folders such as `.git` are passed over, and so are links to folders, which may loop. */
function addFilesUnder(folder: string, found: string[]): void {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
    byName(a.name, b.name),
  );
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !entry.name.startsWith('.')) addFilesUnder(path, found);
    else if (statSync(path, { throwIfNoEntry: false })?.isFile()) found.push(path);
    if (found.length > LIMITS.entries) throw tooManyFiles(folder);
  }
}

/** Files, and all the files in folders. Sizes are checked before anything is read. */
export async function readFiles(paths: readonly string[]): Promise<InputFile[]> {
  const names: string[] = [];
  for (const path of paths)
    await onDisk(`read ${path}`, async () =>
      statSync(path).isDirectory() ? addFilesUnder(path, names) : names.push(path),
    );
  const total = sumBy(names, (name) => {
    const { size } = statSync(name);
    if (size > LIMITS.fileBytes) throw tooLarge(name, size, LIMITS.fileBytes);
    return size;
  });
  if (total > LIMITS.unpackedBytes) throw tooLarge('This import', total, LIMITS.unpackedBytes);
  const files: InputFile[] = [];
  for (const name of names)
    files.push({ name, bytes: await onDisk(`read ${name}`, async () => readFileSync(name)) });
  return files;
}
