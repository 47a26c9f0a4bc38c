// PDF.js uses language features that are newer than the runtimes that we support.
import './keepNative';
import 'core-js/actual';
import { UserError } from '#shared/domain/errors';
import type { Extracted } from '#shared/formats/documents/markup';
import { pdfText } from '#shared/formats/documents/pdf';
import type { Page } from '#shared/formats/documents/pdfLines';
import { LIMITS } from '#shared/formats/limits';
import { lookUp } from '#shared/learning/style/wordTable';
import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { damaged, locked, type InputFile } from './input';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

async function readPage(pdf: Pdf, number: number): Promise<Page> {
  const { OPS, Util, AnnotationMode } = await getResolvedPDFJS();
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const { items, styles } = await page.getTextContent();
  const pieces = items.flatMap((item) => {
    if (!('str' in item)) return [];
    const [a, b, c, d, x, y] = Util.transform(viewport.transform, item.transform);
    // A slanted watermark is not part of the essay.
    if (Math.abs(b) > 0.2 * Math.abs(a)) return [];
    const isMonospaced = styles[item.fontName]?.fontFamily === 'monospace';
    return { text: item.str, x, y, width: item.width, size: Math.hypot(c, d), isMonospaced };
  });
  const { fnArray, argsArray } = await page.getOperatorList({
    annotationMode: AnnotationMode.DISABLE,
  });
  const glyphs: { unicode?: string }[] = fnArray.flatMap((operator, i) =>
    operator === OPS.showText ? argsArray[i][0] : [],
  );
  const drawn = glyphs.map((glyph) => glyph?.unicode ?? '').join('');
  return { height: viewport.height, pieces, drawn };
}

export async function readPdf({ name, bytes }: InputFile): Promise<Extracted> {
  const pages: Page[] = [];
  let pdf: Pdf | undefined;
  try {
    // PDF.js takes the bytes over, so it gets a copy. No picture is small enough to be decoded.
    pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, maxImageSize: 0 });
    if (pdf.numPages > LIMITS.pdfPages)
      throw new UserError(
        `${name} has ${pdf.numPages} pages, and the limit is ${LIMITS.pdfPages}. Save each essay as a file of its own.`,
      );
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(pdf, number));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw (error as Error).name === 'PasswordException' ? locked(name) : damaged(name);
  } finally {
    await pdf?.loadingTask.destroy();
  }
  return pdfText(name, pages, (word) => lookUp(word) !== undefined);
}
