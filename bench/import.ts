/** How long imports and exports take, and how many documents keep their paragraphs. */
import { groupBy, range } from 'es-toolkit';
import { strFromU8, unzipSync } from 'fflate';
import { mkdirSync, writeFileSync } from 'node:fs';
import { startServer } from '../test/support/built';
import { ellipse, lacks, readRecords } from '../test/support/data';
import { flatOdt, lacksLibreOffice, saveAs, wordRun, zipOf } from '../test/support/office';
import { keptParagraphs } from '../test/support/paragraphs';
import { toCsv } from '#shared/formats/write';
import { watchOtherCalls } from './support/otherCalls';
import { command, recordsFile, scratch } from './support/processes';
import { printTable } from './support/report';

if (lacks('ellipse-train.jsonl') || lacksLibreOffice()) process.exit();

const essays = readRecords('ellipse-train.jsonl');
const paragraphsOf = (index: number): string[] =>
  essays[index % essays.length].text.trim().split(/\n\s*\n/);

function folder(): string {
  const path = scratch();
  mkdirSync(path);
  return path;
}

function saved(extension: string, content: string | Uint8Array): string {
  const path = `${scratch()}.${extension}`;
  writeFileSync(path, content);
  return path;
}

/** Canvas's download of Word files: LibreOffice's package, with a run for every few words as in Word. */
function wordZip(size: number): Uint8Array {
  const parts = unzipSync(saveAs(folder(), { 'a.fodt': flatOdt(['Text']) }, 'docx')[0].bytes);
  const frame = strFromU8(parts['word/document.xml']);
  const files = range(size).map((i) => {
    const runs = (text: string) =>
      text
        .match(/(\S+\s*){1,6}/g)!
        .map(wordRun)
        .join('');
    const body = paragraphsOf(i)
      .map((text) => `<w:p>${runs(text)}</w:p>`)
      .join('');
    const document = frame.replace(/<w:p>.*<\/w:p>/s, () => body);
    return [
      `student${i}_${i + 1}_${9000 + i}_essay.docx`,
      zipOf({ ...parts, 'word/document.xml': document }),
    ];
  });
  return zipOf(Object.fromEntries(files));
}

function pdfZip(size: number): Uint8Array {
  const sources = Object.fromEntries(
    range(size).map((i) => [`${i}.fodt`, flatOdt(paragraphsOf(i))]),
  );
  return zipOf(
    Object.fromEntries(saveAs(folder(), sources, 'pdf').map(({ name, bytes }) => [name, bytes])),
  );
}

/** The preview and then the import, as the window calls them, and the longest that another call waited. */
async function overHttp(name: string, bytes: Uint8Array) {
  const server = await startServer(folder());
  await server.call(undefined, 'projects.create', { name: 'Bench', lead: 'Lead' });
  const files = [{ name, bytes: Buffer.from(bytes).toString('base64') }];
  const others = await watchOtherCalls(server);
  const started = performance.now();
  const { draft } = await server.call('Lead', 'import.preview', {
    files,
    scale: { min: 1, max: 5, step: 0.5 },
  });
  await server.call('Lead', 'import.commit', { draft });
  const seconds = (performance.now() - started) / 1000;
  const longest = await others.longestWait();
  await others.stop();
  await server.stop();
  return [seconds, longest / 1000];
}

const table = (quote: string) =>
  Buffer.from(
    toCsv([
      ['id', 'text', 'cohesion'],
      ...ellipse().map(({ id, text, scores }) => [
        id,
        text.replaceAll("'", quote),
        scores.cohesion.final,
      ]),
    ]),
  );
const inputs: [title: string, extension: string, make: () => Uint8Array][] = [
  ['A zip of 600 docx files', 'zip', () => wordZip(600)],
  ['A zip of 6,000 docx files', 'zip', () => wordZip(6000)],
  ['A zip of 100 PDFs', 'zip', () => pdfZip(100)],
  ['CSV of 1,003 essays, ASCII', 'csv', () => table("'")],
  ['The same with curly apostrophes', 'csv', () => table('’')],
];
const rows = [['Input', 'Command line, s', 'HTTP, s', 'Longest wait of another call, s']];
for (const [title, extension, make] of inputs) {
  const bytes = make();
  const { seconds } = command('import', scratch(), saved(extension, bytes), '--scale', '1:5:0.5');
  rows.push([
    title,
    ...[seconds, ...(await overHttp(`a.${extension}`, bytes))].map((time) => time.toFixed(2)),
  ]);
}
printTable('Importing into a new project:', rows);

const project = scratch();
const { seconds } = command('import', project, recordsFile(ellipse()), '--scale', '1:5:0.5');
printTable(
  `1,003 essays with six traits, imported from JSON Lines in ${seconds.toFixed(2)} s and exported:`,
  [
    ['Format', 'Command line, s'],
    ...['jsonl', 'csv', 'xlsx', 'feedback', 'release', 'brat', 'label-studio'].map((format) => [
      format,
      command('export', project, '--format', format, '--out', scratch()).seconds.toFixed(2),
    ]),
  ],
);

const kept = [['Format', 'Page style', 'Essays with the same paragraphs']];
for (const format of ['docx', 'pdf']) {
  const results = await keptParagraphs(folder(), essays.slice(-200), format);
  for (const [style, group] of Object.entries({
    all: results,
    ...(format === 'pdf' && groupBy(results, (one) => one.style)),
  }))
    kept.push([format, style, `${group.filter(({ isSame }) => isSame).length} of ${group.length}`]);
}
printTable('The last 200 ELLIPSE essays, saved by LibreOffice and read back:', kept);
