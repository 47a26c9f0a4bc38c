/** Opens zips, and reads each file as what it is. A file that cannot be read stops no other. */
import { UserError } from '#shared/domain/errors';
import { LIMITS, tooLarge, tooLong, tooManyFiles } from '#shared/formats/limits';
import { isRosterColumn } from '#shared/formats/platforms/roster';
import { headerKey } from '#shared/formats/tables/cells';
import { isKnownColumn } from '#shared/formats/tables/columns';
import type { ParsedFile } from '#shared/records/parsedFile';
import { sumBy } from 'es-toolkit';
import { extensionOf, type InputFile } from './input';
import { DOCUMENT_EXTENSIONS, readDocument, readText, unreadable } from './readDocument';
import type { ZipEntry } from './zip';

type Entry = Omit<ZipEntry, 'read'> & { read(): Uint8Array; isInZip?: boolean };

const TABLES = ['csv', 'tsv', 'tab', 'xlsx', 'xlsm', 'xls'];
const JSON_FILES = ['jsonl', 'ndjson', 'json'];

/** What operating systems and word processors leave in folders. */
const LITTER =
  /(^|\/)(__MACOSX\/|\.DS_Store$|\._|~\$|\.~lock\.|\.stats_cache$|Thumbs\.db$|desktop\.ini$)/i;
const COMPANION =
  /\/((readme|licen[cs]e|guidelines|agreement)(\.(md|txt|json))?|[^/]*\.(conf|xml))$/i;

const knows = (key: string) => isKnownColumn(key) || isRosterColumn(key);

function problem(path: string, error: unknown): ParsedFile {
  if (!(error instanceof UserError)) throw error;
  return { kind: 'problem', path, message: error.message };
}

async function unpack(files: readonly InputFile[], parsed: ParsedFile[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  let room = LIMITS.unpackedBytes;
  async function add(entry: Entry, depth: number): Promise<void> {
    const { path } = entry;
    if (LITTER.test(path))
      return void parsed.push({ kind: 'skipped', path, reason: 'It is a system file.' });
    if (entries.length + parsed.length >= LIMITS.entries) throw tooManyFiles('This import');
    if (extensionOf(path) !== 'zip') return void entries.push(entry);
    let inner: ZipEntry[];
    try {
      if (entry.size > LIMITS.fileBytes) throw tooLarge(path, entry.size, LIMITS.fileBytes);
      if (depth >= LIMITS.zipDepth)
        throw new UserError(
          `${path} lies within ${depth} other zips. Unpack it, and import what it holds.`,
        );
      inner = (await import('./zip')).openZip({ name: path, bytes: entry.read() }, room);
      if (!inner.length) throw new UserError(`${path} is empty. Download it again.`);
    } catch (error) {
      return void parsed.push(problem(path, error));
    }
    room -= sumBy(inner, ({ size }) => size);
    const isInception = inner.some((file) => /^exportedproject.*\.json$/.test(file.path));
    for (const file of inner) {
      const within = { ...file, path: `${path}/${file.path}`, isInZip: true };
      if (!isInception || /^(annotation|curation)\//.test(file.path)) await add(within, depth + 1);
      else parsed.push({ kind: 'skipped', path: within.path, reason: 'It holds no annotations.' });
    }
  }
  for (const { name, bytes } of files)
    await add(
      { path: name.replaceAll('\\', '/').normalize('NFC'), size: bytes.length, read: () => bytes },
      0,
    );
  return entries;
}

/** Spreadsheets save “Unicode text” as tab-separated `.txt`. */
const opensWithHeader = (text: string): boolean =>
  /^.*/
    .exec(text)![0]
    .split('\t')
    .filter((cell) => isKnownColumn(headerKey(cell.replaceAll('"', '')))).length > 1;

async function parseEntry(entry: Entry, byPath: ReadonlyMap<string, Entry>): Promise<ParsedFile[]> {
  const { path } = entry;
  const extension = extensionOf(path);
  const beside = (other: string) => byPath.get(path.slice(0, -extension.length) + other);
  const open = (from: Entry, limit: number): InputFile => {
    if (from.size > limit) throw tooLarge(from.path, from.size, limit);
    return { name: from.path, bytes: from.read() };
  };
  const tables = async (): Promise<ParsedFile[]> =>
    (await (await import('./readTable')).readTables(open(entry, LIMITS.fileBytes), { knows })).map(
      (table) => ({ kind: 'table', path, table }),
    );

  if (COMPANION.test(path) && (byPath.size > 1 || entry.isInZip) && !beside('ann'))
    return [{ kind: 'skipped', path, reason: 'It describes the other files.' }];
  if (TABLES.includes(extension)) return tables();
  if (JSON_FILES.includes(extension)) {
    const { parseJsonFile } = await import('#shared/records/fromJson');
    return [parseJsonFile(path, await readText(open(entry, LIMITS.fileBytes)))];
  }
  if (extension === 'txt' && beside('ann')) return [];
  if (extension === 'ann') {
    const essay = beside('txt');
    if (!essay)
      throw new UserError(`${path} has no .txt file of the same name beside it. Import both.`);
    const { bratEssay } = await import('#shared/formats/annotations/brat');
    const [standoff, text] = await Promise.all(
      [entry, essay].map((e) => readText(open(e, LIMITS.documentBytes))),
    );
    return [{ kind: 'annotated', path, essays: [bratEssay(path, standoff, text)] }];
  }
  if (!DOCUMENT_EXTENSIONS.includes(extension)) throw unreadable(path);
  const document = await readDocument(open(entry, LIMITS.documentBytes));
  if (extension === 'txt' && opensWithHeader(document.text)) return tables();
  if (document.text.length > LIMITS.essayCharacters) throw tooLong(path);
  return [{ kind: 'document', path, ...document }];
}

export async function parseFiles(
  files: readonly InputFile[],
  progress?: (share: number, note: string) => void,
): Promise<ParsedFile[]> {
  const parsed: ParsedFile[] = [];
  const entries = await unpack(files, parsed);
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  for (const [index, entry] of entries.entries()) {
    // Readers see the progress of jobs too, so it names no file.
    progress?.(index / entries.length, `File ${index + 1} of ${entries.length}`);
    parsed.push(
      ...(await parseEntry(entry, byPath).catch((error) => [problem(entry.path, error)])),
    );
  }
  return parsed;
}
