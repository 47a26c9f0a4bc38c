import { UserError } from '#shared/domain/errors';
import { LIMITS, megabytes, tooManyFiles } from '#shared/formats/limits';
import AdmZip from 'adm-zip';
import { sumBy } from 'es-toolkit';
import { bufferOf, damaged, locked, type InputFile } from './input';

export interface ZipEntry {
  /** Only ever a label: entries are read into memory, and nothing is written under their names. */
  path: string;
  size: number;
  /** Never more than `size` bytes, whatever the zip really holds. */
  read(): Buffer;
}

/** The files in a zip, unread. One that would unpack past the limits is refused from its index. */
export function openZip({ name, bytes }: InputFile, mostBytes = LIMITS.unpackedBytes): ZipEntry[] {
  let entries;
  try {
    const zip = new AdmZip(bufferOf(bytes), { noSort: true });
    if (zip.getEntryCount() > LIMITS.entries) throw tooManyFiles(name);
    entries = zip.getEntries().filter((entry) => !entry.isDirectory);
  } catch (error) {
    throw error instanceof UserError ? error : damaged(name);
  }
  const size = sumBy(entries, ({ header }) => header.size);
  if (size > mostBytes)
    throw new UserError(
      `${name} unpacks to ${megabytes(size)}, which is past the limit of ${megabytes(mostBytes)}. Split it into smaller ones.`,
    );
  if (entries.some(({ header }) => header.flags & 1)) throw locked(name);
  return entries.map((entry) => {
    const parts = entry.entryName.split(/[\\/]/).filter((part) => !/^\.{0,2}$/.test(part));
    const path = parts.join('/').normalize('NFC');
    const read = () => {
      try {
        return entry.getData();
      } catch {
        throw damaged(`${path} in ${name}`);
      }
    };
    return { path, size: entry.header.size, read };
  });
}

/** A trip to zlib's thread costs more than packing an essay. So many come only from an export's worker. */
const MANY_FILES = 2000;

/** Packs files off the main thread. Those that are packed already are only `stored`. */
export async function makeZip(
  files: readonly InputFile[],
  { stored = false } = {},
): Promise<Buffer> {
  const zip = new AdmZip(undefined, { noSort: true });
  for (const { name, bytes } of files) {
    const entry = zip.addFile(name, bufferOf(bytes));
    // So that the same files always give the same bytes.
    entry.header.time = new Date(2000, 0);
    if (stored) entry.header.method = 0;
  }
  return files.length > MANY_FILES ? zip.toBuffer() : zip.toBufferPromise();
}
