/** Makes the file of an export. It needs no project, so a worker can do it. */
import type { FileReply } from '#shared/api/fields';
import { UserError } from '#shared/domain/errors';
import { count } from '#shared/domain/words';
import type { Bundle, Corpus } from '#shared/exports/bundle';
import type { ExportFormat } from '#shared/exports/formats';
import type { ReleaseFacts } from '#shared/exports/release';
import type { RsmInput } from '#shared/exports/rsmtool';
import { safeName } from '#shared/formats/fileNames';
import type { EssayRecord } from '#shared/formats/record';
import { BYTE_ORDER_MARK, essayRows, readRows, toCsv } from '#shared/formats/write';

export interface ExportInput {
  format: ExportFormat;
  corpus: Omit<Corpus, 'records'>;
  /** The records as JSON Lines, which reach a thread far sooner than objects do. */
  lines: string[];
  per: 'essay' | 'read';
  text: boolean;
  readersNotes: boolean;
  release?: ReleaseFacts;
  rsmtool?: RsmInput;
}

const LONGEST_CELL = 32_767;

async function bundleOf(input: ExportInput, corpus: Corpus, notes: string[]): Promise<Bundle> {
  const { format } = input;
  if (format === 'release')
    return (await import('#shared/exports/release')).releaseBundle(corpus, input.release!);
  if (format === 'rsmtool')
    return (await import('#shared/exports/rsmtool')).rsmtoolBundle(input.rsmtool!);
  if (format === 'feedback') {
    const pages = (await import('#shared/exports/feedback')).feedbackBundle(
      corpus,
      input.readersNotes,
    );
    if (!pages.length)
      throw new UserError('No essay has a gold score yet, so there is no feedback to give.');
    const without = corpus.records.length - pages.length;
    if (without)
      notes.push(
        `No page for ${count(without, 'essay')} that lack a gold score or serve to train readers.`,
      );
    return pages;
  }
  const tools = await import('#shared/exports/annotationTools');
  if (format === 'brat') return tools.bratBundle(corpus);
  return format === 'doccano' ? tools.doccanoBundle(corpus) : tools.labelStudioBundle(corpus);
}

export async function writeExport(input: ExportInput): Promise<FileReply & { notes: string[] }> {
  const { format, corpus, lines, per } = input;
  const title = safeName(corpus.name);
  const notes: string[] = [];
  if (format === 'jsonl') return { name: `${title}.jsonl`, text: lines.join(''), notes };
  const records = lines.map((line): EssayRecord => JSON.parse(line));
  if (format !== 'csv' && format !== 'xlsx') {
    const files = (await bundleOf(input, { ...corpus, records }, notes)).map(([name, text]) => ({
      name,
      bytes: Buffer.from(text),
    }));
    const zip = await (await import('./zip')).makeZip(files);
    return { name: `${title} ${format}.zip`, base64: zip.toString('base64'), notes };
  }

  const name = `${title}${per === 'read' ? ' reads' : ''}.${format}`;
  const isTooLong =
    format === 'xlsx' &&
    per === 'essay' &&
    input.text &&
    records.some(({ text }) => text.length > LONGEST_CELL);
  if (isTooLong)
    notes.push(
      'The texts are left out, because one is longer than a cell can hold. CSV takes them.',
    );
  const rows =
    per === 'read' ? readRows(records) : essayRows(records, { text: input.text && !isTooLong });
  if (format === 'csv') {
    const csv = toCsv(rows);
    return { name, text: /[^\0-\x7f]/.test(csv) ? BYTE_ORDER_MARK + csv : csv, notes };
  }
  const workbook = await (await import('./workbook')).writeWorkbook([{ name: 'Scores', rows }]);
  return { name, base64: Buffer.from(workbook).toString('base64'), notes };
}
