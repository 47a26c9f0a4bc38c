import { readDocument } from '#core/files/readDocument';
import { paragraphRange } from '#shared/domain/layout';
import { segment } from '#shared/text/segment';
import { isEqual } from 'es-toolkit';
import { flatOdt, saveAs, STYLES } from './office';

export const paragraphsOf = (text: string, options?: { whole: boolean }): string[] =>
  segment(text, options).map((sentences) =>
    text.slice(...paragraphRange(sentences)).replace(/\s+/g, ' '),
  );

/** Saves essays in the four page styles in turn, and says of each whether it reads back the same. */
export async function keptParagraphs(folder: string, essays: { text: string }[], format: string) {
  const styles = Object.entries(STYLES);
  // XML cannot hold control characters.
  const originals = essays.map(({ text }) =>
    text
      .trim()
      .split(/\n\s*\n/)
      .map((paragraph) => paragraph.replace(/[\s\p{C}]+/gu, ' ').trim()),
  );
  const sources = originals.map((paragraphs, i) => [
    `${i}.fodt`,
    flatOdt(paragraphs, styles[i % styles.length][1]),
  ]);
  const results = [];
  for (const [i, file] of saveAs(folder, Object.fromEntries(sources), format).entries()) {
    const [got, wanted] = [(await readDocument(file)).text, originals[i].join('\n\n')].map((text) =>
      paragraphsOf(text),
    );
    results.push({
      style: styles[i % styles.length][0],
      isSame: isEqual(got, wanted),
      got,
      wanted,
    });
  }
  return results;
}
