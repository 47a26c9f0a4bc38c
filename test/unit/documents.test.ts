import { readDocument } from '#core/files/readDocument';
import { paragraphRange } from '#shared/domain/layout';
import { pdfText } from '#shared/formats/documents/pdf';
import { segment } from '#shared/text/segment';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/core';
import { lacks, readRecords } from '../support/data';
import { PARAGRAPHS, wrap } from '../support/essay';
import { keptParagraphs, paragraphsOf } from '../support/paragraphs';
import { flatOdt, lacksLibreOffice, saveAs, wordFile, wordRun, zipOf } from '../support/office';

const read = (name, content) =>
  readDocument({ name, bytes: typeof content === 'string' ? Buffer.from(content) : content });
const textOf = async (name, content) => (await read(name, content)).text;

describe('Word', () => {
  const p = (content, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;

  test('a soft break glues no words and starts no paragraph; empty paragraphs are none', async () => {
    const body =
      p(
        `${wordRun('One line')}<w:r><w:br/></w:r>${wordRun('runs on.')}`,
        '<w:tabs><w:tab w:pos="7"/></w:tabs>',
      ) +
      '<w:p/><w:p/>' +
      p(wordRun('Two & <three>.'));
    expect(paragraphsOf(await textOf('a.docx', wordFile(body)))).toEqual([
      'One line runs on.',
      'Two & <three>.',
    ]);
  });

  test('soft breaks are the paragraphs of a writer who uses nothing else', async () => {
    const body = p(PARAGRAPHS.map(wordRun).join('<w:r><w:br/></w:r>'));
    expect(paragraphsOf(await textOf('a.docx', wordFile(body)))).toEqual(PARAGRAPHS);
  });

  test('tracked changes are accepted, a deleted paragraph mark too, and the user is told', async () => {
    const body =
      p(
        `${wordRun('Dogs ')}<w:del><w:r><w:delText>mew</w:delText></w:r></w:del><w:ins>${wordRun('bark')}</w:ins>`,
        '<w:rPr><w:del/></w:rPr>',
      ) +
      p(
        `<w:moveFrom>${wordRun('Moved.')}</w:moveFrom>${wordRun(' loudly.')}<w:r><w:rPr><w:vanish/></w:rPr><w:t>Give a 4.</w:t></w:r>`,
      ) +
      p(`<w:moveTo>${wordRun('Moved.')}</w:moveTo><w:r><w:instrText>PAGE</w:instrText></w:r>`);
    expect(await read('a.docx', wordFile(body))).toEqual({
      text: 'Dogs bark loudly.\n\nMoved.',
      notes: ['Its tracked changes were read as accepted.', 'Its hidden text was left out.'],
    });
  });

  test('a text box is read once, and the points of a list stay in their paragraph', async () => {
    const box = `<w:txbxContent>${p(wordRun('Boxed.'))}</w:txbxContent>`;
    const point = (text) => p(wordRun(text), '<w:numPr><w:numId w:val="1"/></w:numPr>');
    const body =
      p(`<w:r><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></w:r>`) +
      p(wordRun('We need:')) +
      point('Seeds') +
      point('Water.');
    expect(paragraphsOf(await textOf('a.docx', wordFile(body)))).toEqual([
      'Boxed.',
      'We need: Seeds Water.',
    ]);
  });
});

test('OpenDocument loses deletions, comments and footnotes, and keeps its spaces', async () => {
  const content = `<office:text><text:tracked-changes><text:changed-region><text:p>Gone.</text:p></text:changed-region></text:tracked-changes>
    <text:p>A<text:s text:c="2"/>b<office:annotation><text:p>Comment</text:p></office:annotation><text:line-break/>c.<text:note><text:p>Note</text:p></text:note></text:p><text:h>D.</text:h></office:text>`;
  expect(await textOf('a.odt', zipOf({ 'content.xml': content }))).toBe('A  b\nc.\n\nD.');
});

test('HTML gives what a browser shows', async () => {
  const html =
    '<title>No</title><style>p{}</style><div>One\n <i>caf&eacute;</i> &lt;b&gt;.<br><br>Two.<script>x()</script><del>no</del><p>&nbsp;<p>Three.</div>';
  expect(await textOf('a.html', html)).toBe('One café <b>.\n\nTwo.\n\n\nThree.');
});

test('Markdown loses its marks and keeps typed tags as text', async () => {
  const markdown =
    '# On Tags\n\nA **bold** [link](x) and <script>a<b</script>, 1 < 2 & so.\n\n<div>Raw.</div>\n';
  expect(await textOf('a.md', markdown)).toBe(
    'On Tags\n\nA bold link and <script>a<b</script>, 1 < 2 & so.\n\n<div>Raw.</div>',
  );
  expect(
    paragraphsOf(await textOf('a.md', PARAGRAPHS.map((text) => wrap(text, 72)).join('\n\n'))),
  ).toEqual(PARAGRAPHS);
});

test('a PDF’s paragraph runs on across a page, and only a hyphen that broke a word goes', () => {
  const page = (number, ...lines) => ({
    height: 792,
    drawn: '',
    pieces: [...lines.map((text, i) => [text, 100 + 14 * i]), [String(number), 760]].map(
      ([text, y]) => {
        const indent = text.startsWith('\t') ? 24 : 0;
        return {
          text: text.trim(),
          x: 72 + indent,
          y,
          width: 6 * text.trim().length,
          size: 10,
          isMonospaced: true,
        };
      },
    ),
  });
  const pages = [
    page(
      1,
      '\tOur school has a large and sunny gar-',
      'den, which all of us know to be a well-',
      'kept place in which anyone can learn to',
    ),
    page(2, 'grow beans.', '\tIt needs rain.'),
  ];
  expect(pdfText('a.pdf', pages, (word) => word === 'garden').text).toBe(
    'Our school has a large and sunny garden, which all of us know to be a well-kept place in which anyone can learn to grow beans.\n\nIt needs rain.',
  );
});

test.each([
  ['a.doc', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old Office format'],
  [
    'a.docx',
    Buffer.concat([Buffer.from('d0cf11e0', 'hex'), Buffer.from('EncryptedPackage', 'utf16le')]),
    'password',
  ],
  ['a.docx', wordFile('').slice(0, 60), 'damaged'],
  ['a.docx', zipOf({ 'Index/Document.iwa': 'x' }), 'Apple Pages'],
  ['a.pdf', '%PDF-1.4 nothing', 'damaged'],
  ['a.rtf', '{\\rtf1 Hi}', 'save it as .docx'],
  ['a.txt', Buffer.from([1, 0, 0, 0, 7, 200, 0, 3]), 'plain text'],
  ['a.html', '<b>'.repeat(5000), 'nested'],
])('%s is refused with its cause (%#)', (name, content, cause) =>
  expect(read(name, content)).rejects.toThrow(cause),
);

describe.skipIf(lacksLibreOffice())('as LibreOffice saves them', () => {
  const source = {
    'essay.fodt': flatOdt([
      'Ana Ruiz',
      'Why Schools Need Gardens',
      ...PARAGRAPHS,
      'Café “déjà vu” is all.',
    ]),
  };

  test('one essay has the same paragraphs in every format', async () => {
    const folder = scratchFolder();
    for (const format of ['docx', 'odt', 'pdf', 'html', 'txt:Text (encoded):UTF8']) {
      const { text } = await readDocument(saveAs(folder, source, format)[0]);
      expect(paragraphsOf(text), format).toEqual([...PARAGRAPHS, 'Café “déjà vu” is all.']);
      expect(text.slice(0, paragraphRange(segment(text)[0])[0]), format).toMatch(
        /^Ana Ruiz\s+Why Schools Need Gardens\s+$/,
      );
    }
  });

  test('a PDF without text, or with a password, says so', async () => {
    const folder = scratchFolder();
    const password =
      '{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"x"}}';
    await expect(
      readDocument(saveAs(folder, source, `pdf:writer_pdf_Export:${password}`)[0]),
    ).rejects.toThrow('password');
    await expect(
      readDocument(saveAs(folder, { 'scan.fodt': flatOdt([]) }, 'pdf')[0]),
    ).rejects.toThrow('scan');
  });

  test.skipIf(lacks('persuade-train.jsonl')).each([
    ['docx', 99],
    ['pdf', 95],
  ])('of 100 real essays saved as %s, %i keep their paragraphs', async (format, least) => {
    const shares = await keptParagraphs(
      scratchFolder(),
      readRecords('persuade-train.jsonl').slice(0, 100),
      format,
    );
    expect(shares.filter(({ isSame }) => isSame).length).toBeGreaterThanOrEqual(least);
  });
});
