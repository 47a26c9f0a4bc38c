/** Documents for the tests: written by hand as markup, or saved by LibreOffice. */
import { escape } from 'es-toolkit';
import { strToU8, zipSync } from 'fflate';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Whether the tests that need LibreOffice must be skipped. In CI its absence is a failure. */
export function lacksLibreOffice(): boolean {
  if (!spawnSync('soffice', ['--version']).error) return false;
  if (process.env.CI) throw new Error('LibreOffice is required in CI.');
  console.warn('Skipping the tests that need LibreOffice: soffice is not on the PATH.');
  return true;
}

/** Has LibreOffice save each file in another format, such as `pdf` or `txt:Text (encoded):UTF8`. */
export function saveAs(folder: string, files: Record<string, string | Uint8Array>, format: string) {
  const paths = Object.keys(files).map((name) => join(folder, name));
  Object.values(files).forEach((content, i) => writeFileSync(paths[i], content));
  const out = join(folder, 'saved');
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
  execFileSync(
    'soffice',
    [profile, '--headless', '--convert-to', format, '--outdir', out, ...paths],
    { stdio: 'ignore' },
  );
  return paths.map((path) => {
    const name = `${parse(path).name}.${format.split(':')[0]}`;
    return { name, bytes: readFileSync(join(out, name)) };
  });
}

export const STYLES = {
  spaced: [
    'style:font-name="Liberation Sans" fo:font-size="11pt"',
    'fo:margin-bottom="8pt" fo:line-height="108%"',
  ],
  indented: [
    'style:font-name="Liberation Serif" fo:font-size="12pt"',
    'fo:text-indent="0.5in" fo:line-height="200%"',
  ],
  justified: [
    'style:font-name="Liberation Serif" fo:font-size="12pt"',
    'fo:text-align="justify" fo:margin-bottom="6pt"',
  ],
  flush: ['style:font-name="Liberation Serif" fo:font-size="12pt"', ''],
};

/** A flat OpenDocument text with a running head and a page number. */
export function flatOdt(paragraphs: string[], [font, spacing] = STYLES.spaced): string {
  const spaces = Object.entries({
    office: 'office',
    style: 'style',
    text: 'text',
    fo: 'xsl-fo-compatible',
    svg: 'svg-compatible',
  }).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);
  const faces = ['Sans', 'Serif'].map(
    (face) =>
      `<style:font-face style:name="Liberation ${face}" svg:font-family="'Liberation ${face}'"/>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${spaces.join(' ')} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:font-face-decls>${faces.join('')}</office:font-face-decls>
<office:styles>
<style:style style:name="Essay" style:family="paragraph"><style:paragraph-properties ${spacing}/><style:text-properties ${font}/></style:style>
<style:style style:name="Head" style:family="paragraph"><style:paragraph-properties fo:text-align="end"/></style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="Letter"><style:page-layout-properties fo:page-width="8.5in" fo:page-height="11in" fo:margin-top="0.5in" fo:margin-bottom="0.5in" fo:margin-left="1in" fo:margin-right="1in"/>
<style:header-style><style:header-footer-properties fo:min-height="0.5in"/></style:header-style><style:footer-style><style:header-footer-properties fo:min-height="0.5in" fo:margin-top="0.3in"/></style:footer-style></style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Letter">
<style:header><text:p text:style-name="Head">Ruiz <text:page-number text:select-page="current"/></text:p></style:header>
<style:footer><text:p>Page <text:page-number text:select-page="current"/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>${paragraphs.map((p) => `<text:p text:style-name="Essay">${escape(p)}</text:p>`).join('')}</office:text></office:body>
</office:document>`;
}

export const zipOf = (files: Record<string, string | Uint8Array>): Uint8Array =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, data]) => [
        path,
        typeof data === 'string' ? strToU8(data) : data,
      ]),
    ),
  );

export const wordRun = (text: string) =>
  `<w:r><w:t xml:space="preserve">${escape(text)}</w:t></w:r>`;

/** A Word file with this markup as its body. */
export const wordFile = (body: string): Uint8Array =>
  zipOf({
    'word/document.xml': `<?xml version="1.0"?><w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });

export const docx = (paragraphs: string[]): Uint8Array =>
  wordFile(paragraphs.map((text) => `<w:p>${wordRun(text)}</w:p>`).join(''));
