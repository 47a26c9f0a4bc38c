import { UserError } from '#shared/domain/errors';
import type { Extracted } from '#shared/formats/documents/markup';
import { LIMITS, tooLarge } from '#shared/formats/limits';
import { containerOf, damaged, extensionOf, locked, oldOffice, type InputFile } from './input';

const PLAIN = ['txt', 'text', ''];
const HTML = ['html', 'htm', 'xhtml'];
const MARKDOWN = ['md', 'markdown'];
const BINARY = ['docx', 'docm', 'dotx', 'odt', 'ott', 'pdf'];
/** Often something else under a wrong name, so they are opened before they are refused. */
const DOUBTFUL = ['doc', 'rtf'];

export const DOCUMENT_EXTENSIONS = [...PLAIN, ...HTML, ...MARKDOWN, ...BINARY, ...DOUBTFUL];

const REFUSALS: [RegExp, string][] = [
  [/^pages$/, 'is an Apple Pages file. In Pages, choose File, Export To, Word.'],
  [
    /^g(doc|sheet)$/,
    'is only a link to Google Drive. There, choose File, Download, and Word or Excel.',
  ],
  [
    /^(jpe?g|png|gif|heic|tiff?|bmp|webp)$/,
    'is a picture. Have its text recognised (OCR), or type it.',
  ],
  [
    /^(numbers|ods)$/,
    'is a kind of spreadsheet that Halfpoint cannot read. Save it as .xlsx or .csv.',
  ],
  [/^(rar|7z|tar|gz|tgz)$/, 'is an archive other than a zip. Unpack it, and import the folder.'],
  [/^xmi$/, 'is UIMA XMI. Export it again as UIMA CAS JSON.'],
];

/** Why a file of this name cannot be imported, and what to do about it. */
export function unreadable(name: string): UserError {
  const reason =
    REFUSALS.find(([extensions]) => extensions.test(extensionOf(name)))?.[1] ??
    'is not a kind of file that Halfpoint reads. Save an essay as .docx, .pdf or .txt, and a table as .xlsx or .csv.';
  return new UserError(`${name} ${reason}`);
}

async function readPackage(file: InputFile): Promise<Extracted> {
  const entries = (await import('./zip')).openZip(file);
  const part = (path: RegExp) => {
    const entry = entries.find((candidate) => path.test(candidate.path));
    if (entry && entry.size > LIMITS.documentBytes)
      throw tooLarge(file.name, entry.size, LIMITS.documentBytes);
    return entry?.read().toString();
  };
  const word = part(/^word\/document\d*\.xml$/i);
  if (word) return (await import('#shared/formats/documents/docx')).docxText(file.name, word);
  if (part(/^META-INF\/manifest\.xml$/)?.includes('encryption-data')) throw locked(file.name);
  const open = part(/^content\.xml$/);
  if (open) return (await import('#shared/formats/documents/odt')).odtText(file.name, open);
  throw entries.some(({ path }) => path.endsWith('.iwa'))
    ? new UserError(`${file.name} ${REFUSALS[0][1]}`)
    : damaged(file.name);
}

/** Text that a person could have typed, which a program's binary file is not. */
export async function readText({ name, bytes }: InputFile): Promise<string> {
  const text = (await import('./decode')).decodeText(bytes);
  if (text.includes('\0'))
    throw new UserError(
      `${name} does not hold plain text. Open it and save it again as UTF-8 text.`,
    );
  return text;
}

/** One essay from a word processor's file, a PDF, a web page, Markdown or plain text. */
export async function readDocument(file: InputFile): Promise<Extracted> {
  const { name } = file;
  switch (containerOf(file.bytes)) {
    case 'zip':
      return readPackage(file);
    case 'pdf':
      return (await import('./readPdf')).readPdf(file);
    case 'oldOffice':
      throw oldOffice(file, '.docx');
    case 'rtf':
      throw new UserError(`${name} is in Rich Text Format. Open it and save it as .docx.`);
  }
  const extension = extensionOf(name);
  if (BINARY.includes(extension) || DOUBTFUL.includes(extension)) throw damaged(name);
  const text = await readText(file);
  if (HTML.includes(extension))
    return (await import('#shared/formats/documents/html')).htmlText(name, text);
  if (MARKDOWN.includes(extension))
    return (await import('#shared/formats/documents/markdown')).markdownText(name, text);
  return { text, notes: [] };
}
