/** The files that a user picks or drops, each under its path within any folder that they gave. */
import { byName } from '#shared/domain/words';
import { LIMITS, tooLarge, tooManyFiles } from '#shared/formats/limits';
import { sumBy } from 'es-toolkit';

type Named = [path: string, file: File];

async function withBytes(files: Named[]) {
  if (files.length > LIMITS.entries) throw tooManyFiles('This import');
  const total = sumBy(files, ([, { size }]) => size);
  if (total > LIMITS.windowBytes) throw tooLarge('This import', total, LIMITS.windowBytes);
  // As in a file manager: essay2 comes before essay10.
  files.sort(([a], [b]) => byName(a, b));
  return Promise.all(
    files.map(async ([name, file]) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}

export const pickedFiles = (files: Iterable<File>) =>
  withBytes([...files].map((file) => [file.webkitRelativePath || file.name, file]));

async function filesIn(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Named[] = [];
  for (;;) {
    // A folder gives its entries a batch at a time.
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (!batch.length) return found;
    for (const files of await Promise.all(batch.map(filesIn))) found.push(...files);
  }
}

export async function droppedFiles({ items }: DataTransfer) {
  const reading = [...items].map((item): Promise<Named[]> | Named[] => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [[file.name, file]] : [];
  });
  return withBytes((await Promise.all(reading)).flat());
}
